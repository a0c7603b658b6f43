package dev.pulumiproxmox.cloudinit;

import java.util.List;
import java.util.Optional;

/** A YAML document's shape, with the lines that messages need. */
sealed interface YamlValue {
    int line();

    /** The value of a key, if this is a mapping that has it. As in cloud-init, the last of two wins. */
    default Optional<YamlValue> get(String key) {
        return Optional.empty();
    }

    default Optional<String> asText() {
        return Optional.empty();
    }

    record Scalar(int line, String text) implements YamlValue {
        @Override
        public Optional<String> asText() {
            return Optional.of(text);
        }
    }

    record Sequence(int line, List<YamlValue> items) implements YamlValue {}

    record Entry(Scalar key, YamlValue value) {}

    record Mapping(int line, List<Entry> entries) implements YamlValue {
        @Override
        public Optional<YamlValue> get(String key) {
            return entries.stream()
                    .filter(entry -> entry.key().text().equals(key))
                    .map(Entry::value)
                    .reduce((earlier, later) -> later);
        }
    }

    /** Stands for a whole document whose given line is too long to parse in good time. */
    record Unread(int line) implements YamlValue {}
}
