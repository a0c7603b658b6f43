package dev.pulumiproxmox.e2e.objects.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One object to try. The file {@code objects/TYPE.yaml} in the test resources holds a list of them. In {@code id},
 * {@code read}, {@code where} and {@code also}, <code>{name}</code> stands for the program's property of that name.
 *
 * @param type the resource, from the file's name
 * @param needs the resources of another stack, which is up for as long as the case runs
 * @param properties the smallest program, to which each edit is made and from which it is taken again
 * @param id what it is imported by
 * @param read the path of the API that shows it
 * @param where the values that pick its row, if that path answers with a list
 * @param also more paths, each with the key under which its answer is added
 * @param ignore keys that Proxmox changes by itself
 * @param shows a part of what the API shows for {@code properties}, where null means that a key is absent
 */
record ObjectCase(
        String type,
        Map<String, Object> needs,
        ObjectNode properties,
        String id,
        String read,
        Map<String, String> where,
        Map<String, String> also,
        List<String> ignore,
        ObjectNode shows,
        List<Edit> edits) {
    private static final Path FOLDER = Project.ROOT.resolve("tests/e2e/src/test/resources/objects");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

    /**
     * A change to the program, usually of one input.
     *
     * @param set the new properties, where null removes one
     * @param shows a part of what the API then shows
     * @param leaves the keys that differ from before once the edit is undone, as they do for an input that is kept
     * @param replaces true if the edit replaces the object
     * @param alone true if the edit cannot be made together with all the others
     */
    record Edit(ObjectNode set, ObjectNode shows, Map<String, Object> leaves, boolean replaces, boolean alone) {
        Edit {
            leaves = Objects.requireNonNullElse(leaves, Map.of());
        }

        ObjectNode madeTo(ObjectNode properties) {
            return properties.deepCopy().<ObjectNode>setAll(set).removeNulls();
        }
    }

    ObjectCase {
        needs = Objects.requireNonNullElse(needs, Map.of());
        where = Objects.requireNonNullElse(where, Map.of());
        also = Objects.requireNonNullElse(also, Map.of());
        ignore = Objects.requireNonNullElse(ignore, List.of());
        edits = Objects.requireNonNullElse(edits, List.of());
    }

    static List<ObjectCase> all() throws IOException {
        List<ObjectCase> cases = new ArrayList<>();
        try (var files = Files.list(FOLDER)) {
            for (Path file : files.sorted().toList()) {
                String type = file.getFileName().toString().replace(".yaml", "");
                for (JsonNode row : Values.yaml(Files.readString(file))) {
                    cases.add(Values.JSON.treeToValue(((ObjectNode) row).put("type", type), ObjectCase.class));
                }
            }
        }
        return cases;
    }

    static String fill(String text, JsonNode properties) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(name -> Matcher.quoteReplacement(
                        properties.required(name.group(1)).asText()));
    }

    /** The program with every edit that goes with the others. */
    ObjectNode withAllEdits() {
        ObjectNode all = properties;
        for (Edit edit : edits) {
            all = edit.replaces() || edit.alone() ? all : edit.madeTo(all);
        }
        return all;
    }

    @Override
    public String toString() {
        return type + " " + fill(id, properties);
    }
}
