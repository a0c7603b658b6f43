package dev.pulumiproxmox.guest.config;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A guest as it was last read.
 *
 * @param <G> the implementing type
 */
public interface LiveGuest<G extends LiveGuest<G>> {
    int id();

    String node();

    boolean running();

    /** Its configuration with pending changes applied, which is what a program is compared with. */
    GuestConfig<?, ?> config();

    /** Its configuration without the pending changes. */
    GuestConfig<?, ?> current();

    /** Empty unless the guest was read since our last write. */
    String digest();

    G copy(String node, boolean running, String digest);

    /** A copy in which a key is set with immediate effect, or removed if the text is null. */
    G with(String key, @Nullable String text);

    /** Whether this is the guest that an earlier read in this run has shown under the id. */
    boolean isSameAs(G earlier);

    /** What the guest may be writing to that destroying it does not free. */
    List<String> survivingDestroy();

    default GuestKind kind() {
        return config().kind();
    }

    /** How a message names it, such as {@code VM 100}. */
    default String title() {
        return kind().title(id());
    }

    default String capitalTitle() {
        return kind().capitalTitle(id());
    }

    default ApiPath path(Object... below) {
        return kind().path(node(), id(), below);
    }

    /** With the digest, Proxmox refuses a write if anyone has changed the guest since it was read. */
    default Map<String, String> digestParameter() {
        return digest().isEmpty() ? Map.of() : Map.of("digest", digest());
    }

    default G withRunning(boolean now) {
        return copy(node(), now, digest());
    }

    /** After a write, which has made the digest stale. */
    default G withoutDigest() {
        return copy(node(), running(), "");
    }

    /** This lock belongs to no task, and lasts. */
    default boolean isHibernated() {
        return "suspended".equals(config().get("lock"));
    }

    default List<String> pendingKeys() {
        return Stream.concat(config().keys().stream(), current().keys().stream())
                .distinct()
                .filter(key -> !Objects.equals(config().get(key), current().get(key)))
                .sorted()
                .toList();
    }

    /** The running value of each pending key; empty text for one that is not there yet. */
    default Map<String, String> runningValues() {
        Map<String, String> running = new TreeMap<>();
        pendingKeys().forEach(key -> running.put(key, current().values().getOrDefault(key, "")));
        return running;
    }

    default boolean holds(VolumeId volume) {
        return config().holds(volume) || current().holds(volume);
    }

    /** Every drive, attached or unused, now and after the next start. */
    default Stream<GuestDrive> allDrives() {
        return Stream.concat(config().attachedAndUnusedDrives().stream(), current().attachedAndUnusedDrives().stream());
    }

    /** The properties whose new value in this key waits for the next start. Empty if no property shows the change. */
    default List<PropertyPath> pendingSettings(String key) {
        GuestConfig<?, ?> holder = config().has(key) ? config() : current();
        Optional<PropertyPath> device = holder.catalog().kindOf(key, holder).map(kind -> kind.pathOf(key));
        List<PropertyPath> settings = holder.catalog().settingsOf(key, holder).stream()
                .filter(setting -> !setting.isSame(
                        config().get(setting.address()), current().get(setting.address())))
                .map(Setting::path)
                .toList();
        boolean whole = device.isPresent()
                && (settings.isEmpty() || config().has(key) != current().has(key));
        return whole ? List.of(device.get()) : settings;
    }
}
