package dev.pulumiproxmox.e2e.harness;

import java.util.List;
import java.util.Optional;

/** A step that failed in a way that Pulumi reports to the user. */
final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient List<String> reasons;

    /** What exists in spite of the failure, if the provider said so. */
    final transient Optional<ResourceState> partial;

    Failure(List<String> reasons, Optional<ResourceState> partial) {
        super(String.join("\n", reasons));
        this.reasons = reasons;
        this.partial = partial;
    }

    Failure(String reason) {
        this(List.of(reason), Optional.empty());
    }
}
