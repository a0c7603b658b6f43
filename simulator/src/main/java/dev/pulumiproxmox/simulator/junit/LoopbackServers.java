package dev.pulumiproxmox.simulator.junit;

import io.grpc.ServerBuilder;
import io.grpc.ServerProvider;
import io.grpc.ServerRegistry;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * While it is open, new gRPC servers listen on loopback. The Automation API would otherwise offer the program to the
 * whole network, with no login, and it has no option for the address.
 */
final class LoopbackServers extends ServerProvider implements AutoCloseable {
    private static final int HIGHEST_PRIORITY = 10;

    private LoopbackServers() {}

    static LoopbackServers open() {
        var servers = new LoopbackServers();
        ServerRegistry.getDefaultRegistry().register(servers);
        return servers;
    }

    @Override
    protected boolean isAvailable() {
        return true;
    }

    @Override
    protected int priority() {
        return HIGHEST_PRIORITY;
    }

    @Override
    protected ServerBuilder<?> builderForPort(int port) {
        return NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    }

    @Override
    public void close() {
        ServerRegistry.getDefaultRegistry().deregister(this);
    }
}
