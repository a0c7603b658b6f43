package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.firewall.FirewallFile.Section;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What IP sets and security groups share. Their names are stored in lower case, and then matched exactly.
 *
 * @param key the parameter that holds the name
 * @param noun what messages call one
 */
record FirewallSections(String key, String noun, Field name) {
    Schema parameters() {
        return Schema.of(key, name.required())
                .with("rename", name)
                .with("comment", Field.text())
                .with("digest", Formats.DIGEST);
    }

    <T> List<Row> rows(Map<String, Section<T>> sections) {
        return sections.entrySet().stream()
                .map(section ->
                        FirewallApi.commented(section.getValue().comment()).with(key, section.getKey()))
                .toList();
    }

    /** Creates a section, or with {@code rename} gives the one of that name a new name or comment. */
    <T> void save(Call call, Map<String, Section<T>> sections) {
        String wanted = call.get(key);
        Section<T> old = new Section<>("", List.of());
        String from = call.params().get("rename");
        if (from != null) {
            FirewallDigests.require(call, rows(sections));
            old = Optional.ofNullable(sections.remove(from))
                    .orElseThrow(() -> ApiError.badParameter(key, noun + " '" + from + "' does not exist"));
        }
        if (sections.putIfAbsent(wanted, new Section<>(call.find("comment").orElse(old.comment()), old.items()))
                != null) {
            throw ApiError.badParameter(
                    key, noun + " '" + wanted + (from == null ? "' already exists" : "' does already exist"));
        }
    }

    <T> List<T> items(Call call, Map<String, Section<T>> sections) {
        String wanted = call.checked(key, name);
        return Optional.ofNullable(sections.get(wanted))
                .orElseThrow(
                        () -> ApiError.failure("no such " + noun.replace("Security", "security") + " '" + wanted + "'"))
                .items();
    }

    /** Nothing checks whether a rule still refers to it. */
    <T> void delete(Call call, Map<String, Section<T>> sections) {
        ApiError.failIf(
                !items(call, sections).isEmpty() && !call.isOn("force"),
                noun + " '" + call.get(key) + "' is not empty");
        sections.remove(call.get(key));
    }
}
