package dev.pulumiproxmox.simulator.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Json;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks requests against Proxmox's published schema, the tree that its API viewer shows. It shares no table with the
 * simulator, so it does not repeat the simulator's mistakes. It cannot check formats that the schema only names.
 * Load it once; it is safe for many threads.
 */
public final class ApiSchema {
    private final List<Endpoint> endpoints = new ArrayList<>();

    private record Endpoint(Pattern path, JsonNode methods) {}

    private ApiSchema(JsonNode tree) {
        tree.forEach(this::add);
    }

    public static ApiSchema load(Path apiJson) throws IOException {
        return new ApiSchema(Json.MAPPER.readTree(apiJson.toFile()).path("schema"));
    }

    /** What is wrong with a request, without its values, which may be secret. A path that the schema lacks is wrong too. */
    public List<String> problems(LoggedRequest request) {
        JsonNode method = endpoint(request)
                .map(endpoint -> endpoint.methods().path(request.method()))
                .orElse(null);
        Stream<String> problems = method == null
                ? Stream.of("no such path")
                : method.isMissingNode()
                        ? Stream.of("no such method")
                        : problems(method.at("/parameters/properties"), request);
        return problems.map(problem -> request.method() + " " + request.path() + ": " + problem)
                .toList();
    }

    private Optional<Endpoint> endpoint(LoggedRequest request) {
        return endpoints.stream()
                .filter(endpoint -> endpoint.path().matcher(request.path()).matches())
                .findFirst();
    }

    private Stream<String> problems(JsonNode declared, LoggedRequest request) {
        var values = new HashMap<>(request.params());
        Matcher path = endpoint(request).orElseThrow().path().matcher(request.path());
        if (path.matches()) {
            declared.propertyStream()
                    .map(Map.Entry::getKey)
                    .filter(name -> path.pattern().pattern().contains("(?<" + name + ">"))
                    .forEach(name -> values.put(name, path.group(name)));
        }
        return SchemaRules.problems(declared, values, false).stream();
    }

    private void add(JsonNode node) {
        // The name of a group must be letters and digits. No such placeholder is in a path that the simulator serves.
        String path = node.path("path")
                .asText()
                .replace("{volume}", "(?<volume>.+)")
                .replace("{cidr}", "(?<cidr>.+)")
                .replaceAll("\\{\\w*[-_][\\w-]*}", "[^/]+");
        endpoints.add(new Endpoint(Pattern.compile(path.replaceAll("\\{(\\w+)}", "(?<$1>[^/]+)")), node.path("info")));
        node.path("children").forEach(this::add);
    }
}
