package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.cloudinit.EditScript;
import dev.pulumiproxmox.cloudinit.GuestSettings;
import dev.pulumiproxmox.cloudinit.Seed;
import dev.pulumiproxmox.cloudinit.SeedReader;
import dev.pulumiproxmox.protocol.Call;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets the guests of a CloudInitDisk follow its edits. An edit replaces the disk, and Create gets no old state, so the
 * preceding Diff records the old disk's settings here.
 */
final class DiskEdits {
    /** @param first null if the disk had no script */
    private record Replaced(GuestSettings settings, @Nullable GuestSettings first) {}

    private final Map<String, Replaced> byUrn = new ConcurrentHashMap<>();

    void noteReplacement(String urn, CloudInitDiskInputs inputs, CloudInitDiskOutputs outputs) {
        byUrn.put(urn, new Replaced(inputs.seed(outputs.birthUrn()).settings(), outputs.firstSettings()));
    }

    /** The settings of the first disk of this resource; null if the new disk needs no script. */
    @Nullable
    GuestSettings firstSettings(String urn, CloudInitDiskInputs inputs) {
        Replaced old = byUrn.get(urn);
        if (old == null || SeedReader.of(inputs.content().userData(), false) != SeedReader.CLOUD_INIT) {
            return null;
        }
        GuestSettings now = inputs.seed(urn).settings();
        if (old.first == null
                && old.settings.equals(now)
                && !Boolean.TRUE.equals(inputs.content().rerunOnChange())) {
            return null;
        }
        return Objects.requireNonNullElse(old.first, old.settings);
    }

    /** No guest agent is involved, so there is no need to count revisions. */
    static Seed seed(CloudInitDiskInputs inputs, String urn, @Nullable GuestSettings first) {
        return first == null ? inputs.seed(urn) : inputs.seed(urn).with(new EditScript(urn, first, 0));
    }

    /** Warns of what a guest that has already booted will not get from a new disk with the same instance id. */
    static void warn(Call call, Seed before, Seed after, SeedReader reader) {
        boolean settings = !before.settings().digests().equals(after.settings().digests());
        boolean rest = !before.firstBootDigest().equals(after.firstBootDigest());
        if (reader == SeedReader.IGNITION) {
            call.warn(
                    "Ignition and Afterburn set a guest up at its first boot, so one that has booted gets none of the new content. Replace its VM if it should.");
        } else if (reader == SeedReader.TALOS) {
            call.warn(
                    "An installed Talos takes the host name and the network at its next boot, and keeps its machine configuration. Apply a new one with talosctl.");
        } else if (rest || (settings && reader == SeedReader.CLOUDBASE_INIT)) {
            call.warn("The new content keeps the instance id, so a guest that has booted will not run its first-boot "
                    + "steps again. To have it do so, set rerunOnChange or change the instance id.");
        }
        if (settings && reader == SeedReader.CLOUD_INIT) {
            call.warn("A guest that has booted gets the new login, host name or network at its next boot.");
        }
    }
}
