/** The plugin and its libraries, as the platform archives link them into their Java runtime. */
open module proxmox {
    // What `jdeps` finds in the jars.
    requires java.desktop;
    requires java.logging;
    requires java.naming;
    requires java.sql;
    requires jdk.unsupported;

    // A module's services are declared here, not in META-INF.
    uses io.grpc.LoadBalancerProvider;
    uses io.grpc.NameResolverProvider;
    uses org.apache.commons.compress.compressors.CompressorStreamProvider;

    provides io.grpc.LoadBalancerProvider with
            io.grpc.internal.PickFirstLoadBalancerProvider;
    provides io.grpc.NameResolverProvider with
            io.grpc.internal.DnsNameResolverProvider;
}
