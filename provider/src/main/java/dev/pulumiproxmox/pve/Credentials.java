package dev.pulumiproxmox.pve;

/** How the client proves who it is. */
public sealed interface Credentials {
    /** The name in ACLs: {@code user@realm} or {@code user@realm!token}. */
    String id();

    record Token(String id, String secret) implements Credentials {
        @Override
        public String toString() {
            return "API token " + id;
        }
    }

    record Password(String id, String password) implements Credentials {
        @Override
        public String toString() {
            return "user " + id;
        }
    }
}
