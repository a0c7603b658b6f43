package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.Yaml;

/** Programs and VM configurations for tests, written in YAML. The text {@code unknown} is an unknown value. */
public final class YamlVms {
    private YamlVms() {}

    public static Props<VmArgs> inputs(String yaml) {
        return new Props<>(VmArgs.class, (Value.Fields) value(new Yaml().load(yaml)), Set.of());
    }

    static Value value(Object yaml) {
        if (yaml instanceof Map<?, ?> map) {
            Map<String, Value> fields = new LinkedHashMap<>();
            map.forEach((name, child) -> fields.put(name.toString(), value(child)));
            return new Value.Fields(fields);
        } else if (yaml instanceof List<?> list) {
            return new Value.Items(list.stream().map(YamlVms::value).toList());
        } else if (yaml instanceof Number number) {
            return new Value.Num(number.doubleValue());
        } else if (yaml instanceof Boolean bool) {
            return new Value.Bool(bool);
        }
        return yaml.equals("unknown") ? Value.UNKNOWN : new Value.Text(yaml.toString());
    }

    public static VmConfig config(String yaml) {
        Map<String, Object> keys = new Yaml().load(yaml);
        return new VmConfig(
                keys.entrySet().stream().collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue()
                        .toString())));
    }
}
