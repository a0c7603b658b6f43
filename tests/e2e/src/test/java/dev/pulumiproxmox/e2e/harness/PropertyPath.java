package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A path such as {@code disks.scsi0.size}, {@code tags[0]} or {@code extraConfig["a.b"]}; {@code *} matches any key. */
record PropertyPath(List<String> keys) {
    private static final Pattern KEY = Pattern.compile("\\[\"([^\"]*)\"]|([^.\\[\\]]+)");

    static PropertyPath parse(String text) {
        return new PropertyPath(KEY.matcher(text)
                .results()
                .map(match -> match.group(1) != null ? match.group(1) : match.group(2))
                .toList());
    }

    String head() {
        return keys.get(0);
    }

    PropertyPath tail() {
        return new PropertyPath(keys.subList(1, keys.size()));
    }

    boolean contains(PropertyPath other) {
        return keys.size() <= other.keys.size()
                && IntStream.range(0, keys.size())
                        .allMatch(i -> keys.get(i).equals("*") || keys.get(i).equals(other.keys.get(i)));
    }

    /** What stands at this path. A part of a secret is secret, and a part of an unknown is unknown. */
    JsonNode get(JsonNode root) {
        if (keys.isEmpty() || root.equals(Values.UNKNOWN)) {
            return root;
        }
        if (Values.isSecret(root)) {
            JsonNode found = get(Values.open(root));
            return found.isMissingNode() ? found : Values.secret(found);
        }
        return tail().get(child(root, head()));
    }

    void set(ObjectNode root, JsonNode value) {
        if (keys.size() == 1) {
            root.set(head(), value);
        } else {
            tail().set(root.withObjectProperty(head()), value);
        }
    }

    /** Returns whether there was something to remove. */
    boolean remove(JsonNode root) {
        if (keys.size() > 1) {
            return tail().remove(child(root, head()));
        }
        return root instanceof ObjectNode object && object.remove(head()) != null;
    }

    /** Applies {@code ignoreChanges}: gives this path in {@code news} its old value, where both have its parent. */
    void reset(JsonNode olds, JsonNode news) {
        JsonNode from = Values.open(olds);
        JsonNode to = Values.open(news);
        for (String key : head().equals("*") ? keysOf(from, to) : Set.of(head())) {
            JsonNode old = child(from, key);
            if (keys.size() > 1) {
                tail().reset(old, child(to, key));
            } else if (to instanceof ObjectNode object && old.isMissingNode()) {
                object.remove(key);
            } else if (to instanceof ObjectNode object) {
                object.set(key, old.deepCopy());
            } else if (to instanceof ArrayNode array
                    && !old.isMissingNode()
                    && !child(to, key).isMissingNode()) {
                array.set(Integer.parseInt(key), old.<JsonNode>deepCopy());
            }
        }
    }

    private static Set<String> keysOf(JsonNode first, JsonNode second) {
        Set<String> all = new LinkedHashSet<>();
        for (JsonNode node : List.of(first, second)) {
            node.forEachEntry((key, unused) -> all.add(key));
            if (node.isArray()) {
                IntStream.range(0, node.size()).forEach(i -> all.add(Integer.toString(i)));
            }
        }
        return all;
    }

    private static JsonNode child(JsonNode parent, String key) {
        return parent.isArray() ? parent.path(Integer.parseInt(key)) : parent.path(key);
    }
}
