package dev.pulumiproxmox.simulator.clusterfile;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * A value in a YAML file, which knows its place so that an error can point there. Scalars are read as they are written,
 * so a pool named {@code no} or a password of {@code 007} stays text.
 *
 * @param path the keys that lead to it, such as {@code nodes.pve1.cpus}
 */
record Entry(Path file, int line, String path, String key, Node node) {
    static Entry root(Path file) {
        try {
            Node root = new Yaml().compose(new StringReader(read(file)));
            if (root == null) {
                throw new IllegalArgumentException(file + ":1: the file is empty");
            }
            return new Entry(file, lineOf(root), "", "", root);
        } catch (MarkedYAMLException e) {
            // Its own message quotes the line, and an alias's name. Either may be the password.
            String problem = e.getProblem().replaceFirst("(?<=undefined alias) .*", "");
            String context = e.getContextMark() == null || e.getContext() == null
                    ? ""
                    : ", " + e.getContext() + " from line "
                            + (e.getContextMark().getLine() + 1);
            throw new IllegalArgumentException(
                    file + ":" + (e.getProblemMark().getLine() + 1) + ": not valid YAML: " + problem + context);
        } catch (YAMLException e) {
            throw new IllegalArgumentException(file + ": not valid YAML: " + e.getMessage(), e);
        }
    }

    private static String read(Path file) {
        var text = new StringWriter();
        try (var in = new UnicodeReader(new FileInputStream(file.toFile()))) {
            in.transferTo(text);
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(file + ": the file is not text in UTF-8. Save it as that.", e);
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read " + e.getMessage(), e);
        }
        List<String> lines = text.toString().lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (!StreamReader.isPrintable(lines.get(i))) {
                throw new IllegalArgumentException(file + ":" + (i + 1) + ": the line holds a control character");
            }
        }
        return text.toString();
    }

    IllegalArgumentException error(String cause) {
        return new IllegalArgumentException(file + ":" + line + ": " + (path.isEmpty() ? "" : path + ": ")
                + cause.strip().replaceAll("\\s*\n\\s*", ": "));
    }

    /** Runs work on the cluster, and reports its refusal as this entry's fault. */
    void attempt(Runnable work) {
        try {
            work.run();
        } catch (ApiError e) {
            throw error(
                    e.errors().isEmpty()
                            ? e.reason()
                            : String.join("; ", e.errors().values()));
        }
    }

    Map<String, Entry> map() {
        var entries = new LinkedHashMap<String, Entry>();
        if (isBlank()) {
            return entries;
        }
        if (!(node instanceof MappingNode mapping)) {
            throw error("expected lines of the form 'name: value'");
        }
        for (NodeTuple pair : mapping.getValue()) {
            int at = lineOf(pair.getKeyNode());
            if (!(pair.getKeyNode() instanceof ScalarNode name)) {
                throw new Entry(file, at, path, key, node).error("expected a name before the colon");
            }
            String childPath = (path.isEmpty() ? "" : path + ".") + name.getValue();
            var child = new Entry(file, at, childPath, name.getValue(), pair.getValueNode());
            Entry earlier = entries.put(child.key, child);
            if (earlier != null) {
                throw child.error("it is already on line " + earlier.line);
            }
        }
        return entries;
    }

    /** Refuses any key but these. */
    Entry withKeys(String... known) {
        for (Entry child : map().values()) {
            if (!List.of(known).contains(child.key)) {
                throw child.error("unknown key. Use one of " + String.join(", ", known));
            }
        }
        return this;
    }

    Optional<Entry> find(String name) {
        return Optional.ofNullable(map().get(name));
    }

    /** The items of a list. Like Proxmox, it also takes them on one line, separated by commas. */
    List<Entry> items() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new Entry(file, lineOf(item), path, key, item))
                    .toList();
        }
        if (!(node instanceof ScalarNode scalar)) {
            throw error("expected a list, such as [a, b]");
        }
        return Text.list(isBlank() ? "" : scalar.getValue()).stream()
                .map(item -> new ScalarNode(Tag.STR, item, null, null, scalar.getScalarStyle()))
                .map(item -> new Entry(file, line, path, key, item))
                .toList();
    }

    String text() {
        if (!(node instanceof ScalarNode scalar)) {
            throw error("expected one value, not a list or a map");
        }
        if (isBlank() || scalar.getValue().isEmpty()) {
            throw error("it has no value");
        }
        return scalar.getValue();
    }

    String text(Field format) {
        return checked(text(), format);
    }

    String key(Field format) {
        return checked(key, format);
    }

    /** One of some names, in any letter case unless two differ only by it. */
    String oneOf(Collection<String> names) {
        return names.contains(text())
                ? text()
                : names.stream()
                        .filter(text().strip()::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> error("'" + text() + "' is not one of " + String.join(", ", names)));
    }

    int count() {
        if (!text().matches("[1-9]\\d{0,8}")) {
            throw error("'" + text() + "' is not a whole number from 1 to 999999999");
        }
        return Integer.parseInt(text());
    }

    boolean flag() {
        return switch (Text.lower(text())) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw error("'" + text() + "' is neither true nor false");
        };
    }

    private String checked(String value, Field format) {
        String problem = format.problem(value);
        if (problem != null) {
            throw error(problem.replace("invalid format - ", ""));
        }
        return value;
    }

    private boolean isBlank() {
        return node.getTag().equals(Tag.NULL);
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
