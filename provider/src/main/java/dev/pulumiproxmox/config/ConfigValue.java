package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A setting's text and where it came from, so that an error can point there.
 *
 * @param variable the environment variable that gave it, if the program did not
 */
record ConfigValue(PropertyPath path, String raw, @Nullable String variable) {
    /** A blank value counts as none, which is how CI systems pass a variable that is not set. */
    static Optional<ConfigValue> find(
            String key, @Nullable String declared, Map<String, String> environment, String... variables) {
        PropertyPath path = PropertyPath.of(key);
        return Stream.concat(
                        Stream.ofNullable(declared).map(text -> new ConfigValue(path, text, null)),
                        Stream.of(variables)
                                .map(name -> new ConfigValue(path, environment.getOrDefault(name, ""), name)))
                .filter(setting -> !setting.text().isEmpty())
                .findFirst();
    }

    String text() {
        return raw.replace("\uFEFF", "").strip();
    }

    Optional<Boolean> asBoolean(Problems problems) {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "t", "1", "yes", "on" -> Optional.of(true);
            case "false", "f", "0", "no", "off" -> Optional.of(false);
            default -> refuse(problems, "is not a boolean", "Use true or false");
        };
    }

    <T> Optional<T> refuse(Problems problems, String cause, String fix) {
        problems.error(path, (variable == null ? "it " : "the value of " + variable + " ") + cause, fix);
        return Optional.empty();
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
