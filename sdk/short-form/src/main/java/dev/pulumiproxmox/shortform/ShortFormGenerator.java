package dev.pulumiproxmox.shortform;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Adds methods to the sources that Pulumi's Java generator has written, and changes none of theirs.
 *
 * <p>Its arguments are the schema, and the folder of the package {@code com.pulumi.proxmox}.
 */
public final class ShortFormGenerator {
    private static final List<String> IMPORTS =
            List.of("dev.pulumiproxmox.sdk.ShortForm", "java.util.Collection", "java.util.function.Consumer");
    /** The members that the new methods go in front of, each with its Javadoc if it has one. */
    private static final String BUILD_METHOD = "(?m)^(?= {8}public \\w+ build\\(\\) \\{$)";

    private static final String FIRST_CONSTRUCTOR = "(?m)^(?= {4}/\\*\\*\\n {5}\\*\\n {5}\\* @param name )";

    private final JsonNode schema;
    private final Path sources;

    private ShortFormGenerator(JsonNode schema, Path sources) {
        this.schema = schema;
        this.sources = sources;
    }

    public static void main(String[] args) throws IOException {
        new ShortFormGenerator(new ObjectMapper().readTree(Path.of(args[0]).toFile()), Path.of(args[1])).run();
    }

    private void run() throws IOException {
        extendBuilder("ProviderArgs", schema.at("/provider/inputProperties"), true);
        for (Map.Entry<String, JsonNode> resource : schema.path("resources").properties()) {
            String name = Names.className(resource.getKey());
            extendBuilder(name + "Args", resource.getValue().path("inputProperties"), true);
            insert(name, FIRST_CONSTRUCTOR, PlainOutputs.of(resource.getValue(), schema), 4);
        }
        for (Map.Entry<String, JsonNode> function : schema.path("functions").properties()) {
            String name = "inputs/" + Names.className(function.getKey());
            JsonNode properties = function.getValue().at("/inputs/properties");
            extendBuilder(name + "Args", properties, true);
            extendBuilder(name + "PlainArgs", properties, false);
        }
        for (Map.Entry<String, JsonNode> type : schema.path("types").properties()) {
            String name = "inputs/" + Names.className(type.getKey());
            JsonNode properties = type.getValue().path("properties");
            // A type has these classes only if a resource or a function takes it as an input.
            if (Files.exists(file(name + "Args"))) {
                extendBuilder(name + "Args", properties, true);
            }
            if (Files.exists(file(name))) {
                extendBuilder(name, properties, false);
            }
        }
    }

    private void extendBuilder(String className, JsonNode properties, boolean takesOutputs) throws IOException {
        List<String> methods = properties
                .propertyStream()
                .sorted(Map.Entry.comparingByKey())
                .flatMap(property -> BuilderMethods.of(property.getKey(), properties, takesOutputs).stream())
                .toList();
        insert(className, BUILD_METHOD, methods, 8);
    }

    private void insert(String className, String place, List<String> methods, int indent) throws IOException {
        if (methods.isEmpty()) {
            return;
        }
        String[] halves = Files.readString(file(className)).split(place, 2);
        if (halves.length != 2) {
            throw new IllegalStateException("Pulumi's generator has laid out " + className + " in a new way");
        }
        String added =
                methods.stream().map(method -> method.indent(indent) + "\n").collect(Collectors.joining());
        String imports = IMPORTS.stream()
                .filter(type -> added.matches("(?s).*\\b" + type.replaceAll(".*\\.", "") + "[<.].*"))
                .map(type -> "import " + type + ";\n")
                .collect(Collectors.joining());
        Files.writeString(file(className), halves[0].replaceFirst("(?m)^(?=import java)", imports) + added + halves[1]);
    }

    private Path file(String className) {
        return sources.resolve(className + ".java");
    }
}
