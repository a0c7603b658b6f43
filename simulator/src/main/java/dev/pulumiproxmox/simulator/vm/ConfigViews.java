package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.core.Row;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The ways in which the API shows a configuration. */
public final class ConfigViews {
    private ConfigViews() {}

    /** Unless {@code running}, pending values look as if they were applied. */
    public static Row config(ClusterGuest guest, boolean running) {
        var values = new TreeMap<>(guest.config);
        if (!running) {
            values.putAll(guest.pending);
            // Perl takes "0" for a key that is not set, so that one stays.
            values.entrySet()
                    .removeIf(entry -> guest.pendingDeletes.containsKey(entry.getKey())
                            && !entry.getValue().equals("0"));
        }
        var row = Row.of("digest", guest.digest());
        values.forEach((key, value) -> row.with(key, guest.shown(key, value)));
        return row;
    }

    /** The configuration that a snapshot kept. */
    public static Row snapshot(ClusterGuest guest, String name) {
        var row = new Row();
        Snapshots.kept(guest, name)
                .forEach((key, value) ->
                        row.with(key, key.equals("snaptime") ? Long.valueOf(value) : guest.shown(key, value)));
        row.remove("description", "");
        return row;
    }

    public static List<Row> pending(ClusterGuest guest) {
        var rows = new TreeMap<String, Row>();
        config(guest, true).forEach((key, value) -> rowOf(rows, key).with("value", value));
        guest.pending.forEach((key, value) -> rowOf(rows, key).with("pending", guest.shown(key, value)));
        guest.pendingDeletes.forEach((key, force) -> rowOf(rows, key).with("delete", force ? 2 : 1));
        return List.copyOf(rows.values());
    }

    private static Row rowOf(Map<String, Row> rows, String key) {
        return rows.computeIfAbsent(key, name -> Row.of("key", name));
    }
}
