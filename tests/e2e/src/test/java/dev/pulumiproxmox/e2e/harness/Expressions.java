package dev.pulumiproxmox.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Evaluates the part of Pulumi YAML that tests need.
 *
 * @param lookup resolves a reference
 * @param invoke calls a function of the provider, by token and arguments
 */
record Expressions(Function<PropertyPath, JsonNode> lookup, BiFunction<String, JsonNode, JsonNode> invoke) {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\{([^}]*)}");

    /** The names of the resources and variables that an expression uses. */
    static Set<String> references(JsonNode expression) {
        Set<String> names = new LinkedHashSet<>();
        REFERENCE
                .matcher(expression.asText())
                .results()
                .filter(match -> match.group(1) != null)
                .forEach(match -> names.add(PropertyPath.parse(match.group(1)).head()));
        expression.forEach(child -> names.addAll(references(child)));
        return names;
    }

    JsonNode evaluate(JsonNode expression) {
        if (expression.isTextual()) {
            return interpolate(expression.asText());
        }
        if (expression.isObject() && expression.size() == 1) {
            String key = expression.fieldNames().next();
            if (key.startsWith("fn::")) {
                return call(key, evaluate(expression.get(key)));
            }
        }
        JsonNode result = Values.mapChildren(expression, this::evaluate);
        return result instanceof ObjectNode object ? object.removeNulls() : result;
    }

    private JsonNode interpolate(String text) {
        Matcher matcher = REFERENCE.matcher(text);
        if (matcher.matches() && matcher.group(1) != null) {
            return resolve(matcher.group(1));
        }
        List<JsonNode> parts = new ArrayList<>();
        String joined = matcher.replaceAll(match -> {
            JsonNode part = match.group(1) == null ? TextNode.valueOf("$") : resolve(match.group(1));
            parts.add(part);
            return Matcher.quoteReplacement(Values.open(part).asText());
        });
        return derive(Values.JSON.createArrayNode().addAll(parts), unused -> TextNode.valueOf(joined));
    }

    private JsonNode resolve(String reference) {
        JsonNode value = lookup.apply(PropertyPath.parse(reference));
        return value.isMissingNode() ? NullNode.getInstance() : value;
    }

    private JsonNode call(String function, JsonNode argument) {
        return switch (function) {
            case "fn::secret" -> Values.secret(argument);
            case "fn::fileAsset" -> fileAsset(argument.asText());
            case "fn::invoke" ->
                derive(argument, plain -> {
                    JsonNode result = invoke.apply(
                            DeclaredResource.token(plain.path("function").asText()), argument.path("arguments"));
                    return PropertyPath.parse(plain.path("return").asText()).get(result);
                });
            default -> throw new IllegalArgumentException("Only the real CLI evaluates " + function);
        };
    }

    /** A value made from others is unknown or secret when one of them is. */
    private static JsonNode derive(JsonNode sources, Function<JsonNode, JsonNode> compute) {
        JsonNode result = Values.containsUnknown(sources) ? Values.UNKNOWN : compute.apply(Values.reveal(sources));
        return Values.containsSecret(sources) ? Values.secret(result) : result;
    }

    private static JsonNode fileAsset(String path) {
        try {
            byte[] content = Files.readAllBytes(Path.of(path));
            return Values.object()
                    .put(Values.SIGNATURE, Values.ASSET)
                    .put("hash", Hashing.sha256().hashBytes(content).toString())
                    .put("path", path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
