package dev.pulumiproxmox.pve;

import java.net.InetAddress;
import java.util.Optional;

/** The addresses at both ends of a connection to the API. */
record SocketEnds(InetAddress local, InetAddress remote) {
    /** Our address at the other end. A tunnel hides it, and so does the NAT between a private address and a public one. */
    Optional<InetAddress> seenAs() {
        boolean isHidden = local.isLoopbackAddress() || (local.isSiteLocalAddress() && !remote.isSiteLocalAddress());
        return isHidden ? Optional.empty() : Optional.of(local);
    }
}
