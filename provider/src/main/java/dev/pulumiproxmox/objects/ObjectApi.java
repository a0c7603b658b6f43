package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What is particular to one kind of object. {@link EndpointApi} implements it for those that follow Proxmox's usual
 * pattern.
 *
 * <p>A write need not handle a lost reply or a stale digest, and {@link #update} need not do all of its work at once: the
 * object is read again after each, until it has what the program declares.
 */
public interface ObjectApi<A extends Record> {
    /** The record of the inputs. */
    Class<A> type();

    default String resourceName() {
        return type().getSimpleName().replaceFirst("Args$", "");
    }

    /** The noun for messages and for {@link ObjectName}. */
    String kind();

    /** The object as it is now, never from a shared read; empty if it is gone. It must fail if the login may not see it. */
    Optional<ObjectConfig> read(ObjectCall<A> call);

    /** The object for an import, where {@link #read} gives only what the resource has made. */
    default Optional<ObjectConfig> readToImport(ObjectCall<A> call) {
        return read(call);
    }

    void create(ObjectCall<A> call, ObjectConfig target);

    void update(ObjectCall<A> call, ObjectConfig live, ObjectConfig target);

    void delete(ObjectCall<A> call, ObjectConfig live);

    /** Adds what the cluster or the login lacks. It runs in a preview, and again before the first write of any call. */
    void preflight(ObjectCall<A> call, ObjectChange change);

    /** The part of {@link #preflight} that the preview of a create can run while the id is unknown. */
    default void preflightUnnamed(ObjectCall<A> call) {}

    /**
     * Throws if a change must not be made, such as one that would cut off the provider. It runs after {@link #preflight},
     * and again before each write while no other call has the {@link #lock}.
     */
    default void guard(ObjectCall<A> call, ObjectChange change) {}

    /** Called when a create finds the object of a run that was killed, whose {@link ObjectCall#notes} are lost. It writes nothing. */
    default void resumed(ObjectCall<A> call) {}

    /** Called once a create or an update has nothing left to write. */
    default void finish(ObjectCall<A> call) {}

    /** The id, which must be the same for all the spellings of one object. By default it joins the {@link Id} properties with slashes. */
    default String id(A args) {
        Value.Fields tree = Props.of(args).tree();
        return Identity.propertiesOf(type()).stream()
                .flatMap(property -> Stream.ofNullable(tree.fields().get(property.name())))
                .map(Spellings::plain)
                .collect(Collectors.joining("/"));
    }

    /** The {@link Id} properties of an id that a user typed, by name. They are checked as a program's are. */
    default Map<String, String> parseId(String id) {
        List<Property> properties = Identity.propertiesOf(type());
        List<String> texts = List.of(id.replaceFirst("/+$", "").split("/", properties.size()));
        return IntStream.range(0, texts.size())
                .boxed()
                .collect(Collectors.toMap(index -> properties.get(index).name(), texts::get));
    }

    /** Checks the inputs in ways that annotations cannot express, without the network. */
    default void check(Props<A> inputs, Problems problems) {}

    /** Parts that no annotation describes, such as an ordered list of rules. */
    default List<Part> parts() {
        return List.of();
    }

    /** Completes the configuration that the parts ask for, with what follows from several of them. It sends no request. */
    default ObjectConfig adjust(A args, Intent intent, ObjectConfig target) {
        return target;
    }

    /** What would break or be lost if the object were deleted, each like {@code VM 101 (db)}. Read it anew. */
    default List<String> users(ObjectCall<A> call) {
        return List.of();
    }

    /**
     * True if the object comes with its owner, as a firewall does. The resource then owns only what it declares, and
     * both its create and its delete are calls of {@link #update}.
     */
    default boolean alwaysExists() {
        return false;
    }

    /** For an object that {@link #alwaysExists}: what it was before the first attempt to create its resource. */
    default ObjectConfig baseline(ObjectCall<A> call, ObjectConfig live) {
        return live;
    }

    /** For an object that {@link #alwaysExists}: the baseline in state, unless the cluster holds an earlier one. */
    default ObjectConfig earliestBaseline(ObjectCall<A> call) {
        return call.intent().baseline();
    }

    /** For an object that {@link #alwaysExists}: whether the cluster shows that another resource, perhaps of another stack, declares the setting. */
    default boolean isClaimed(ObjectCall<A> call, Setting setting) {
        return false;
    }

    /** What Proxmox deletes the object with, unasked. If a run makes one of them anew, an update creates the object again. */
    default List<ObjectName> goesWith(A args) {
        return List.of();
    }

    /** The guest that the object is a part of. If a run makes that guest anew, the object is replaced with it. */
    default Optional<ObjectName> owner(A args) {
        return Optional.empty();
    }

    /**
     * The properties that name guests which Proxmox takes out of the object when it destroys them. The object may go with
     * its last guest. An update puts a replaced guest back, and creates the object again if it is gone.
     */
    default List<PropertyPath> guestProperties() {
        return List.of();
    }

    /** The ids that the cluster has for one of the {@link #guestProperties}. Each diff asks, so use a shared read. */
    default List<String> listedGuests(ObjectCall<A> call, PropertyPath property) {
        return List.of();
    }

    /** The properties that ask for what Proxmox cannot change in the stored object, where no single part is fixed. */
    default Set<PropertyPath> replacedBy(Props<A> inputs, ObjectConfig stored) {
        return Set.of();
    }

    /** True if a successor with another name cannot be created while the object exists. */
    default boolean excludesSuccessor() {
        return false;
    }

    /** The writes of one run that have the same lock take turns, each with the read before it. */
    default String lock(A args) {
        return kind();
    }

    /** The record of the outputs. If it is another than {@link #type}, it holds that one as an {@link Inline} component. */
    default Class<? extends Record> outputType() {
        return type();
    }

    /** The outputs that follow from the {@link Id} properties alone, and so are known in a preview. */
    default Map<String, Value> identityOutputs(A args) {
        return Map.of();
    }

    /** The other outputs that are not inputs too. In a preview of a create they are unknown. */
    default Map<String, Value> outputs(ObjectCall<A> call, ObjectConfig live) {
        return Map.of();
    }
}
