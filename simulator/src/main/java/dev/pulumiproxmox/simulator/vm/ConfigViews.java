package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.schema.VmKeys;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The ways in which the API shows a configuration. */
public final class ConfigViews {
    private ConfigViews() {}

    /** Unless {@code running}, pending values look as if they were applied. */
    public static Row config(Vm vm, boolean running) {
        var values = new TreeMap<>(vm.config);
        if (!running) {
            values.putAll(vm.pending);
            values.keySet().removeAll(vm.pendingDeletes.keySet());
        }
        var row = Row.of("digest", vm.digest());
        values.forEach((key, value) -> row.with(key, VmKeys.shown(key, value)));
        return row;
    }

    /** The configuration that a snapshot kept. */
    public static Row snapshot(Vm vm, String name) {
        var row = new Row();
        Snapshots.kept(vm, name)
                .forEach((key, value) ->
                        row.with(key, key.equals("snaptime") ? Long.valueOf(value) : VmKeys.shown(key, value)));
        row.remove("description", "");
        return row;
    }

    public static List<Row> pending(Vm vm) {
        var rows = new TreeMap<String, Row>();
        config(vm, true).forEach((key, value) -> rowOf(rows, key).with("value", value));
        vm.pending.forEach((key, value) -> rowOf(rows, key).with("pending", VmKeys.shown(key, value)));
        vm.pendingDeletes.forEach((key, force) -> rowOf(rows, key).with("delete", force ? 2 : 1));
        return List.copyOf(rows.values());
    }

    private static Row rowOf(Map<String, Row> rows, String key) {
        return rows.computeIfAbsent(key, name -> Row.of("key", name));
    }
}
