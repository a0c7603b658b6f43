package dev.pulumiproxmox.protocol.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.protocol.model.Example;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The end of a description that shows an example in every language. Each SDK's generator keeps only its own. */
final class ExampleSection {
    private static final String START = "{{% examples %}}\n## Example Usage\n{{% example %}}\n\n";
    private static final String END = "\n{{% /example %}}\n{{% /examples %}}";
    private static final String YAML = "```yaml\n";

    private ExampleSection() {}

    /** @param member the name of a resource or function */
    static String of(String member, Example example) {
        return "\n\n" + START + converted(member) + YAML + example.value().strip() + "\n```" + END;
    }

    /** The description with the YAML program in place of its section. */
    static String withYamlAlone(String description) {
        int start = description.indexOf(START);
        return start < 0
                ? description
                : description.substring(0, start)
                        + description.substring(description.indexOf(YAML, start), description.indexOf(END));
    }

    /** {@code scripts/generate} converts the schema's YAML, so a new example has no other languages until it has run. */
    private static String converted(String member) {
        try (InputStream blocks = ExampleSection.class.getResourceAsStream("/examples/" + member + ".md")) {
            return blocks == null ? "" : new String(blocks.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
