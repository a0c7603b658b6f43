package dev.pulumiproxmox.protocol.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Gathers errors and warnings, so that a user sees all of them in one run. */
public final class Problems {
    private final Set<Problem> errors = new LinkedHashSet<>();
    private final Set<Problem> warnings = new LinkedHashSet<>();

    public void error(PropertyPath path, String cause, String fix) {
        errors.add(new Problem(path, cause, fix));
    }

    public void warning(PropertyPath path, String cause, String fix) {
        warnings.add(new Problem(path, cause, fix));
    }

    public void addAll(Problems other) {
        errors.addAll(other.errors);
        warnings.addAll(other.warnings);
    }

    public Problems without(Predicate<Problem> dropped) {
        Problems rest = new Problems();
        rest.addAll(this);
        rest.errors.removeIf(dropped);
        rest.warnings.removeIf(dropped);
        return rest;
    }

    public List<Problem> errors() {
        return List.copyOf(errors);
    }

    public List<Problem> warnings() {
        return List.copyOf(warnings);
    }

    public void throwIfErrors() {
        if (!errors.isEmpty()) {
            throw new UserError(errors());
        }
    }
}
