package dev.pulumiproxmox.protocol;

import dev.pulumiproxmox.protocol.model.Props;
import java.util.Objects;

/** A create or update that failed when the resource already existed. The engine keeps the resource in state. */
public final class PartialFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String id;
    private final transient Props<?> outputs;

    public PartialFailure(String id, Props<?> outputs, RuntimeException cause) {
        super(cause.getMessage(), cause);
        this.id = id;
        this.outputs = outputs;
    }

    public String id() {
        return id;
    }

    public Props<?> outputs() {
        return outputs;
    }

    public PartialFailure with(Props<?> otherOutputs) {
        return new PartialFailure(id, otherOutputs, (RuntimeException) Objects.requireNonNull(getCause()));
    }

    public <O extends Record> Props<O> outputs(Class<O> type) {
        return new Props<>(type, outputs.tree(), outputs.secrets());
    }
}
