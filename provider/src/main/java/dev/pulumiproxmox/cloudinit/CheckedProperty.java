package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A property under check. Any value may be a secret, so messages give lines and never values. */
record CheckedProperty(PropertyPath path, Predicate<PropertyPath> unknown, Problems problems) {

    CheckedProperty child(String name) {
        return new CheckedProperty(path.child(name), unknown, problems);
    }

    String name() {
        return path.last();
    }

    boolean isUnknown() {
        return unknown.test(path);
    }

    /** Whether the program asks for something here, even if it is not yet known what. */
    boolean isGiven(@Nullable Object value) {
        if (value instanceof String text) {
            return Texts.document(text) != null;
        }
        boolean nothing = value == null
                || Boolean.FALSE.equals(value)
                || (value instanceof List<?> list && list.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty());
        return !nothing || isUnknown();
    }

    /** Visits the entries that are known. */
    void forEach(@Nullable List<String> entries, BiConsumer<CheckedProperty, String> check) {
        for (int i = 0; entries != null && i < entries.size(); i++) {
            if (entries.get(i) != null) {
                check.accept(new CheckedProperty(path.index(i), unknown, problems), entries.get(i));
            }
        }
    }

    /** Visits the entries that are known and not blank, without the white space around them. */
    void forEachWord(@Nullable List<String> entries, BiConsumer<CheckedProperty, String> check) {
        forEach(entries, (entry, text) -> Optional.ofNullable(Texts.word(text))
                .ifPresent(word -> check.accept(entry, word)));
    }

    void error(String cause, String fix) {
        problems.error(path, cause, fix);
    }

    void error(MalformedDocument document) {
        error(document.reason(), document.fix());
    }

    void warning(String cause, String fix) {
        problems.warning(path, cause, fix);
    }
}
