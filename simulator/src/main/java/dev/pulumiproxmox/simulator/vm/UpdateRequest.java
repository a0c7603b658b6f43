package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.VmKeys;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The checked parameters of a configuration update. */
public record UpdateRequest(
        Map<String, String> settings,
        List<String> deletes,
        List<String> reverts,
        boolean force,
        boolean skipsLock,
        @Nullable String digest) {
    private static final List<String> CONTROLS =
            Text.list("delete revert force skiplock digest background_delay import-working-storage");

    /** Makes the checks that do not depend on the VM's configuration. */
    public static UpdateRequest of(Cluster cluster, Caller caller, String node, int vmId, Map<String, String> params) {
        var settings = ConfigValues.received(params);
        CONTROLS.forEach(settings::remove);
        List<String> deletes = Text.list(params.get("delete")).stream()
                .map(key -> key.equals("cdrom") ? "ide2" : key)
                .toList();
        List<String> reverts = Text.list(params.get("revert"));
        ApiError.failIf(settings.isEmpty() && deletes.isEmpty() && reverts.isEmpty(), "no options specified");
        checkNames("revert", reverts, settings);
        checkNames("delete", deletes, settings);
        deletes.stream().filter(reverts::contains).findFirst().ifPresent(key -> {
            throw ApiError.badParameter(
                    "revert", "you can't use '-delete %1$s' and -revert %1$s' at the same time".formatted(key));
        });
        var drives = new DriveChecks(cluster.storages, caller, vmId);
        drives.normalize(settings);
        settings.replace("vmgenid", "1", ConfigValues.newUuid());
        String script = settings.get("hookscript");
        if (script != null && cluster.storages.locate(node, script).find().isEmpty()) {
            throw ApiError.badParameter("hookscript", "script '" + script + "' does not exist\n");
        }
        var privileges = new KeyPrivileges(caller, vmId, null);
        privileges.checkKeys(deletes);
        privileges.checkKeys(settings.keySet());
        drives.checkAccess(settings);
        settings.forEach((key, value) -> {
            if (Text.family(key).equals("net")) {
                privileges.checkHostAccess(key, value);
            }
        });
        return new UpdateRequest(
                settings,
                deletes,
                reverts,
                "1".equals(params.get("force")),
                "1".equals(params.get("skiplock")),
                params.get("digest"));
    }

    /** Makes the checks that depend on the VM's configuration. */
    public void checkAgainst(Vm vm) {
        vm.checkDigest(digest, "checksum mismatch (file change by other user?)");
        if (!skipsLock) {
            vm.checkLock();
        }
        if (settings.containsKey("memory") || settings.containsKey("balloon")) {
            UnaryOperator<String> latest =
                    key -> settings.getOrDefault(key, vm.pending.getOrDefault(key, vm.value(key)));
            String balloon = latest.apply("balloon");
            ApiError.failIf(
                    !balloon.isEmpty() && Long.parseLong(balloon) > Vm.memoryMb(latest.apply("memory")),
                    "balloon value too large (must be smaller than assigned memory)");
        }
    }

    private static void checkNames(String parameter, List<String> keys, Map<String, String> settings) {
        for (String key : keys) {
            if (settings.containsKey(key)) {
                throw ApiError.badParameter(
                        "delete", "you can't use '-%1$s' and -%2$s %1$s' at the same time".formatted(key, parameter));
            }
            if (!VmKeys.exists(key)) {
                throw ApiError.badParameter(parameter, "unknown option '" + key + "'");
            }
        }
    }
}
