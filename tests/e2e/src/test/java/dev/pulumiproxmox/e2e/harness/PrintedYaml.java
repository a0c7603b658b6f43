package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads the program that an import prints as Pulumi's YAML host would, to which 01:00.0, no and dates are text. */
final class PrintedYaml extends Resolver {
    private PrintedYaml() {}

    static JsonNode read(String text) {
        var options = new DumperOptions();
        var yaml = new Yaml(
                new SafeConstructor(new LoaderOptions()), new Representer(options), options, new PrintedYaml());
        return Values.JSON.valueToTree(yaml.load(text));
    }

    @Override
    public Tag resolve(NodeId kind, String value, boolean implicit) {
        Tag tag = super.resolve(kind, value, implicit);
        boolean text = kind == NodeId.scalar
                && (tag.equals(Tag.TIMESTAMP) || value.contains(":") || value.matches("(?i)yes|no|on|off"));
        return text ? Tag.STR : tag;
    }
}
