package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.cloudinit.GuestSettings;
import dev.pulumiproxmox.cloudinit.Seed;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.state.EditMemory;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One thing to ask of Proxmox. */
public sealed interface Step {
    /** Whether the steps after it must be planned again from a new look at the VM. */
    default boolean needsReplan() {
        return false;
    }

    /** Whether nothing on the VM need show that it was done, so that a plan may name it again. It runs once. */
    default boolean runsOnce() {
        return false;
    }

    /**
     * One change of the configuration.
     *
     * @param destroys frees the volumes of the deleted drives, which is only ever asked for a seed
     */
    record Write(Map<String, String> sets, List<String> deletes, boolean destroys) implements Step {
        /** Sets one key, or with null deletes it. */
        public static Write of(String key, @Nullable String text) {
            return text == null
                    ? new Write(Map.of(), List.of(key), false)
                    : new Write(Map.of(key, text), List.of(), false);
        }

        public Set<String> keys() {
            Set<String> keys = new TreeSet<>(sets.keySet());
            keys.addAll(deletes);
            return keys;
        }

        /** Only the boot order is sure to change nothing besides itself. */
        @Override
        public boolean needsReplan() {
            return !keys().equals(Set.of("boot"));
        }
    }

    /** Empties a CD-ROM drive, which a running VM does at once on any bus. Proxmox frees its own drive's volume. */
    record Eject(String slot) implements Step {
        @Override
        public boolean needsReplan() {
            return true;
        }
    }

    /** Sends a key again that a failed write has left pending, since only a write makes Proxmox apply what is. */
    record Flush(String key) implements Step {
        @Override
        public boolean needsReplan() {
            return true;
        }

        @Override
        public boolean runsOnce() {
            return true;
        }
    }

    /** Never part of a create, which would store the password unhashed. */
    record SetPassword() implements Step {
        @Override
        public boolean needsReplan() {
            return true;
        }

        @Override
        public boolean runsOnce() {
            return true;
        }
    }

    /** Stores a seed's file. The seed is null in a plan that only shows what would happen. */
    record Upload(String node, VolumeId file, @Nullable Seed seed) implements Step {
        public byte[] bytes() {
            Seed content = Objects.requireNonNull(seed);
            return file.content().equals("iso") ? content.iso() : content.disk();
        }

        @Override
        public boolean runsOnce() {
            return true;
        }

        /** The name of a file stands for its content. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Upload upload && node.equals(upload.node) && file.equals(upload.file);
        }

        @Override
        public int hashCode() {
            return Objects.hash(node, file);
        }
    }

    /** Moves the VM. {@code storages} says where the volumes go of each storage that the target lacks. */
    record Migrate(String target, Map<String, String> storages) implements Step {
        @Override
        public boolean needsReplan() {
            return true;
        }
    }

    record Move(String slot, String from, String storage, @Nullable String format) implements Step {
        @Override
        public boolean needsReplan() {
            return true;
        }
    }

    /**
     * Proxmox does not record a size that the volume already has.
     *
     * @param pending whether the slot has pending options, which must then be sent again to show the new size
     */
    record Grow(String slot, String storage, DiskSize size, boolean pending) implements Step {
        @Override
        public boolean needsReplan() {
            return pending;
        }

        @Override
        public boolean runsOnce() {
            return true;
        }
    }

    record ChangePool(@Nullable String from, @Nullable String to) implements Step {}

    /** Rebuilds Proxmox's own cloud-init drive, which it otherwise does only at a start. */
    record Regenerate() implements Step {
        @Override
        public boolean runsOnce() {
            return true;
        }
    }

    /**
     * Gives a running guest its new keys and password, through its agent.
     *
     * @param sent what to remember if the guest takes them
     */
    record SendLogin(String script, EditMemory sent) implements Step {
        /** Whether the property needs no reboot once the guest has taken the login. */
        static boolean applies(PropertyPath path) {
            return GuestSettings.LOGIN.stream()
                    .map(BuiltinSettings.CLOUD_INIT::child)
                    .anyMatch(path::equals);
        }

        @Override
        public boolean needsReplan() {
            return true;
        }

        @Override
        public boolean runsOnce() {
            return true;
        }

        @Override
        public String toString() {
            return "SendLogin[not shown]";
        }
    }

    /** Converts the whole VM, or with a slot one disk of a VM that is a template already. */
    record Convert(@Nullable String slot) implements Step {
        public Convert() {
            this(null);
        }

        @Override
        public boolean runsOnce() {
            return slot != null;
        }
    }

    record Start() implements Step {
        @Override
        public boolean runsOnce() {
            return true;
        }
    }

    record Stop() implements Step {
        @Override
        public boolean needsReplan() {
            return true;
        }
    }

    record Reboot() implements Step {
        @Override
        public boolean runsOnce() {
            return true;
        }
    }
}
