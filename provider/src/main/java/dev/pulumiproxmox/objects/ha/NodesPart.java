package dev.pulumiproxmox.objects.ha;

import com.google.common.base.Splitter;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.Part;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The nodes of a rule, which Proxmox spells like {@code pve1:5,pve2}. They are owned node by node. */
record NodesPart() implements Part {
    static final String KEY = "nodes";
    static final PropertyPath PATH = PropertyPath.of(KEY);

    static Map<String, Value> in(ObjectConfig config) {
        Map<String, Value> priorities = new TreeMap<>();
        for (String entry : config.words(KEY)) {
            List<String> parts = Splitter.on(':').splitToList(entry);
            priorities.put(parts.get(0), new Value.Num(parts.size() > 1 ? Double.parseDouble(parts.get(1)) : 0));
        }
        return priorities;
    }

    @Override
    public PropertyPath path() {
        return PATH;
    }

    @Override
    public ObjectConfig apply(ObjectConfig live, Declaration declaration) {
        Map<String, Value> nodes = in(live);
        Map<String, Value> baseline = in(declaration.baseline());
        declaration.earlier().stream()
                .flatMap(earlier -> earlier.children().keySet().stream())
                .forEach(node -> nodes.compute(node, (name, priority) -> baseline.get(name)));
        if (declaration.declared() != null) nodes.putAll(declaration.declared().children());
        return nodes.equals(in(live))
                ? live
                : live.with(
                        KEY,
                        nodes.entrySet().stream()
                                .map(node -> node.getKey() + ":" + ((Value.Num) node.getValue()).text())
                                .collect(Collectors.joining(",")));
    }

    @Override
    public @Nullable Value read(ObjectConfig live) {
        return live.has(KEY) ? new Value.Fields(in(live)) : null;
    }

    @Override
    public Value drifted(Value declared, ObjectConfig live) {
        Map<String, Value> nodes = in(live);
        nodes.keySet().retainAll(declared.children().keySet());
        return new Value.Fields(nodes);
    }
}
