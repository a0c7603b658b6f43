package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The description of one kind of configuration object, from which {@link ObjectApi} makes its endpoints.
 *
 * <p>A write passes these steps in order: privileges, the schema, {@link #checks}, the digest, {@link #missing} or
 * {@link #exists}, {@code delete=}, {@link #rule}, storing, {@link #then}. A step that fails stores nothing.
 */
final class ObjectKind {
    final String path;
    final String idName;
    final Field idFormat;
    final Function<Call, Map<String, Row>> store;
    final Map<String, UnaryOperator<String>> rewrites = new HashMap<>();
    final Set<String> mandatory = new HashSet<>();
    final Set<Operation> offered = EnumSet.allOf(Operation.class);
    Schema fields = new Schema();
    BiFunction<Call, String, String> idOf = (call, id) -> id;
    Function<String, ApiError> exists = id -> ApiError.failure("'" + id + "' already exists");
    Predicate<ObjectCall> listed = object -> true;
    boolean hasDigest;
    boolean hasDelete;
    final List<String> escaped = new ArrayList<>();
    boolean isSection;
    boolean dropsEmptyText;
    private final Map<Operation, Steps> steps = new EnumMap<>(Operation.class);

    /** What is particular to one operation. */
    static final class Steps {
        final List<Schema> parameters = new ArrayList<>();
        final List<Function<String, ApiError>> missing = new ArrayList<>();
        Consumer<Call> guard = call -> {};
        UnaryOperator<ApiError> wording = error -> error;
        Consumer<Call> checks = call -> {};
        Consumer<ObjectCall> rules = object -> {};
        Consumer<ObjectCall> effects = object -> {};
    }

    /**
     * Starts the description of the objects at {@code path/{idName}}.
     *
     * @param store finds the objects by id. It may refuse, for example if their parent is missing. A stored row holds
     *     numbers for integers and flags, immutable lists for arrays, and otherwise strings; it lacks the id.
     */
    ObjectKind(String path, String idName, Field idFormat, Function<Call, Map<String, Row>> store) {
        this.path = path;
        this.idName = idName;
        this.idFormat = idFormat;
        this.store = store;
    }

    Steps steps(Operation operation) {
        return steps.computeIfAbsent(operation, key -> new Steps());
    }

    /** The parameters that a create and an update store. One that is required is required by both. */
    ObjectKind fields(Schema stored) {
        fields = stored;
        return this;
    }

    /** More parameters, which only hooks read. One that has a field's name stands in for its format. */
    ObjectKind takes(Schema parameters, Operation... operations) {
        return each(operations, step -> step.parameters.add(parameters));
    }

    /** Leaves out endpoints that Proxmox lacks, or that are written by hand. */
    ObjectKind without(Operation... operations) {
        List.of(operations).forEach(offered::remove);
        return this;
    }

    /** Turns an id as it was sent into the key of the store. Without an id, a create passes the empty string. */
    ObjectKind identifiedBy(BiFunction<Call, String, String> key) {
        idOf = key;
        return this;
    }

    /** Any one of the privileges, as in {@link Route#needs}. */
    ObjectKind needs(String aclPath, String privileges, Operation... operations) {
        return guardedBy(Route.needing(aclPath, privileges), operations);
    }

    ObjectKind guardedBy(Consumer<Call> guard, Operation... operations) {
        return each(operations, step -> step.guard = step.guard.andThen(guard));
    }

    /** Leaves objects out of the list, silently. */
    ObjectKind listsOnly(Predicate<ObjectCall> filter) {
        listed = listed.and(filter);
        return this;
    }

    /** The answer for a missing id. Without one, a read is empty, an update creates, and a delete succeeds. */
    ObjectKind missing(Function<String, ApiError> error, Operation... operations) {
        return each(operations, step -> step.missing.add(error));
    }

    /** A 500 for a missing id, which the text may show as {@code %s}. */
    ObjectKind missing(String text, Operation... operations) {
        return missing(id -> ApiError.failure(text.replace("%s", id)), operations);
    }

    /** The answer to a create whose id is taken. */
    ObjectKind exists(Function<String, ApiError> error) {
        exists = error;
        return this;
    }

    ObjectKind exists(String text) {
        return exists(id -> ApiError.failure(text.replace("%s", id)));
    }

    /** What fails under the file's lock, which is all after {@link #checks}, becomes a 500 with this prefix. */
    ObjectKind failsAs(String prefix, Operation... operations) {
        return each(operations, step -> step.wording = error -> error.prefixed(prefix));
    }

    /** Reads show one digest of all the objects, and an update takes it. A write that is sent one checks it. */
    ObjectKind withDigest() {
        hasDigest = true;
        return this;
    }

    /** An update takes {@code delete=}, which may name any field but those in {@code mandatoryFields}. */
    ObjectKind withDelete(String mandatoryFields) {
        hasDelete = true;
        mandatory.addAll(Text.list(mandatoryFields));
        return this;
    }

    /** Stored by {@code PVE::SectionConfig}: a line break is refused, text is trimmed, and empty text is dropped. */
    ObjectKind asSection() {
        isSection = true;
        return withoutEmptyText();
    }

    /** These fields are percent-encoded in the file, so they keep any character. */
    ObjectKind escapes(String names) {
        escaped.addAll(Text.list(names));
        return this;
    }

    /** A field whose text is empty is not stored, so sending that clears it. */
    ObjectKind withoutEmptyText() {
        dropsEmptyText = true;
        return this;
    }

    /** Changes the text that was sent for these fields before it is stored. */
    ObjectKind rewrites(String names, UnaryOperator<String> rewrite) {
        Text.list(names).forEach(name -> rewrites.put(name, rewrite));
        return this;
    }

    /** A check of the parameters that Proxmox makes before it takes the lock. */
    ObjectKind checks(Consumer<Call> check, Operation... operations) {
        return each(operations, step -> step.checks = step.checks.andThen(check));
    }

    /** Refuses a write, such as the delete of an object in use, or edits the values to be stored or shown. */
    ObjectKind rule(Consumer<ObjectCall> rule, Operation... operations) {
        return each(operations, step -> step.rules = step.rules.andThen(rule));
    }

    /** What a write does to the rest of the cluster, once it is stored. */
    ObjectKind then(Consumer<ObjectCall> effect, Operation... operations) {
        return each(operations, step -> step.effects = step.effects.andThen(effect));
    }

    void register(Router router) {
        offered.forEach(operation -> new ObjectApi(this, operation).register(router));
    }

    private ObjectKind each(Operation[] operations, Consumer<Steps> edit) {
        List.of(operations).forEach(operation -> edit.accept(steps(operation)));
        return this;
    }
}
