package dev.pulumiproxmox.objects;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.PveException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What an {@link ObjectApi} works with during one call of the engine.
 *
 * @param inputs those of the program, or of state in a refresh or a delete. The {@link Id} properties are known,
 *     except in {@link ObjectApi#preflightUnnamed}
 * @param notes values that Proxmox never shows, such as a password. They are kept in state, as a secret
 */
public record ObjectCall<A extends Record>(
        ObjectName name, Props<A> inputs, Intent intent, Map<String, String> notes, Preflight preflight, Gate gate) {
    public A args() {
        return inputs.value();
    }

    public String id() {
        return name.id();
    }

    public Call engine() {
        return gate.call();
    }

    public Cluster cluster() {
        return gate.cluster();
    }

    public CallContext context() {
        return gate.context();
    }

    public JsonNode get(ApiRequest request) {
        return cluster().api().get(context(), request);
    }

    /** Reads, and returns nothing if Proxmox answers that there is no such object. */
    public Optional<JsonNode> find(ApiRequest request) {
        try {
            return Optional.of(get(request));
        } catch (PveException.Refused refused) {
            boolean missing = (refused.status() == 400 || refused.status() == 500)
                    && refused.reason().matches("(?i).*(no such|does not exist|not found).*");
            if (missing) return Optional.empty();
            throw refused;
        }
    }

    /** Writes, and follows the task if there is one. */
    public JsonNode send(ApiRequest request) {
        return cluster().api().run(context(), request);
    }

    /** Sends a DELETE of the object, or of a part of it that the program declared. */
    public void remove(ApiRequest request) {
        send(gate.clearObject(request));
    }

    /** Stands for the resource in a mark. It is the same in every run. */
    public String resourceHash() {
        return CreationMark.of(engine().identity().orElse("")).hash();
    }

    /** The object that this resource had when the run began. */
    public Optional<ObjectName> predecessor() {
        return DeclaredObjects.of(preflight.memory()).storedFor(engine().urn());
    }

    /** The inputs of the program's other resources for an object, as far as the engine has shown them. */
    public List<Value.Fields> otherDeclarations(ObjectName object) {
        return DeclaredObjects.of(preflight.memory()).inputsFor(object, urn -> !urn.equals(engine().urn()));
    }

    /** Takes turns with the other calls of this run. A call must not ask for a lock that it has, such as {@link ObjectApi#lock}. */
    public <T> T inTurn(String lock, Supplier<T> work) {
        return ObjectLocks.of(preflight.memory()).inTurn(lock, context(), work);
    }

    /** Has a mark cleared once the engine has saved this run's results. There may be no time for it. */
    public void afterSave(Consumer<ObjectCall<A>> clear) {
        MarkedObjects.of(preflight.memory()).add(() -> clear.accept(uncancellable()));
    }

    UserError gone() {
        return new UserError("The " + name + " no longer exists. Run `pulumi up --refresh` to create it again.");
    }

    ObjectCall<A> with(Intent other) {
        return new ObjectCall<>(name, inputs, other, notes, preflight, gate);
    }

    /** For the writes that follow the end of a run. */
    private ObjectCall<A> uncancellable() {
        return new ObjectCall<>(
                name,
                inputs,
                intent,
                notes,
                new Preflight(cluster(), CallContext.NONE, preflight.memory()),
                new Gate(cluster(), CallContext.NONE, engine(), gate.activity()));
    }
}
