package dev.pulumiproxmox.cloudinit;

import java.io.StringWriter;
import java.util.List;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Writes ASCII YAML with all text quoted, so that no reader takes a user named "no" or a MAC for something else. */
final class YamlWriter {
    private YamlWriter() {}

    static String write(Fields document) {
        DumperOptions options = new DumperOptions();
        options.setAllowUnicode(false);
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        StringWriter text = new StringWriter();
        new Yaml(options).serialize(node(document), text);
        return text.toString();
    }

    private static Node node(Object value) {
        if (value instanceof Fields fields) {
            List<NodeTuple> entries = fields.values().entrySet().stream()
                    .map(field ->
                            new NodeTuple(scalar(Tag.STR, field.getKey(), ScalarStyle.PLAIN), node(field.getValue())))
                    .toList();
            return new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK);
        }
        if (value instanceof List<?> items) {
            return new SequenceNode(
                    Tag.SEQ, items.stream().map(YamlWriter::node).toList(), FlowStyle.BLOCK);
        }
        return value instanceof String
                ? scalar(Tag.STR, value, ScalarStyle.DOUBLE_QUOTED)
                : scalar(value instanceof Boolean ? Tag.BOOL : Tag.INT, value, ScalarStyle.PLAIN);
    }

    private static Node scalar(Tag tag, Object value, ScalarStyle style) {
        return new ScalarNode(tag, value.toString(), null, null, style);
    }
}
