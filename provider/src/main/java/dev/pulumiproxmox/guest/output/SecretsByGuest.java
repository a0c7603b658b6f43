package dev.pulumiproxmox.guest.output;

import dev.pulumiproxmox.config.Connection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Which values are secret in each guest that this run has met, for its clones and for a {@code get}. */
public final class SecretsByGuest {
    private final Map<Integer, SecretPaths> byId = new ConcurrentHashMap<>();

    public static SecretsByGuest of(Connection connection) {
        return connection.memory().shared(SecretsByGuest.class, SecretsByGuest::new);
    }

    public void note(int vmId, SecretPaths secrets) {
        byId.merge(vmId, secrets, SecretPaths::and);
    }

    /** None for a guest that this run has not met. */
    public SecretPaths known(int vmId) {
        return byId.getOrDefault(vmId, SecretPaths.NONE);
    }

    public SecretPaths ofSource(int vmId) {
        return byId.getOrDefault(vmId, SecretPaths.FREE_TEXT);
    }
}
