package dev.pulumiproxmox.simulator.container;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.vm.Drive;
import dev.pulumiproxmox.simulator.vm.KeyPrivileges;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which privilege each key of a container needs, and which values are for root alone. */
record ContainerPrivileges(Cluster cluster, Caller caller, int id, @Nullable String pool, boolean unprivileged) {
    /** An empty {@code value} stands for a key that is deleted or reverted. */
    void check(String key, Map<String, String> old, Optional<String> value) {
        if (caller.isRoot()) {
            return;
        }
        var keys = new KeyPrivileges(caller, id, pool);
        switch (Text.family(key)) {
            case "cores", "cpuunits", "cpulimit" -> require("VM.Config.CPU");
            case "memory", "swap" -> require("VM.Config.Memory");
            case "nameserver", "searchdomain", "hostname" -> require("VM.Config.Network");
            case "rootfs", "mp" -> {
                require("VM.Config.Disk");
                value.ifPresent(mount -> checkMount(Drive.parse(key, mount)));
            }
            case "net" -> {
                require("VM.Config.Network");
                Stream.concat(Stream.ofNullable(old.get(key)), value.stream())
                        .forEach(nic -> keys.checkBridge(ContainerKeys.NET.parse(nic)));
            }
            case "dev" -> throw rootOnly("configuring device passthrough");
            case "hookscript" -> throw rootOnly("changing the hookscript");
            case "features" -> checkFeatures(old.getOrDefault(key, ""), value.orElse(""));
            case "tags" -> keys.checkTags(cluster, old.getOrDefault(key, ""), value.orElse(""));
            default -> require("VM.Config.Options");
        }
    }

    /** Refuses a volume of another content type, and one that the caller may not use. */
    void checkVolume(String volumeId, String content) {
        if (Storages.isVolumeId(volumeId)) {
            String actual = cluster.storages.nameOf(volumeId).content().replace("images", "rootdir");
            ApiError.failIf(
                    !actual.equals(content),
                    "unable to use volume " + volumeId + " - content type needs to be '" + content + "'");
        }
        cluster.storages.checkAccess(caller, id, volumeId);
    }

    private void checkMount(Drive mount) {
        if (mount.file().startsWith("/")) {
            throw rootOnly("mount point type " + Container.typeOf(mount));
        }
        if (mount.requestsNewDisk()) {
            caller.requireSpace(Storages.storageOf(mount.file()));
        } else {
            checkVolume(mount.file(), "rootdir");
        }
    }

    /** A feature that is named as off differs from one that is left out. */
    private void checkFeatures(String old, String wanted) {
        if (!unprivileged) {
            throw rootOnly("changing feature flags for privileged container");
        }
        var before = ContainerKeys.FEATURES.parse(old);
        var after = ContainerKeys.FEATURES.parse(wanted);
        boolean changesNesting = !Objects.equals(before.remove("nesting"), after.remove("nesting"));
        if (!before.equals(after)) {
            throw rootOnly("changing feature flags (except nesting)");
        }
        if (changesNesting) {
            require("VM.Allocate");
        }
    }

    private void require(String privilege) {
        caller.requireOnVm(id, pool, privilege);
    }

    private static ApiError rootOnly(String what) {
        return ApiError.forbidden(what + " is only allowed for root@pam");
    }
}
