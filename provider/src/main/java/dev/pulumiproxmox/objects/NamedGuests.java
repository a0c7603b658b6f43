package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Spellings;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The guests that one property of an object names by their ids. */
public record NamedGuests(ObjectCall<?> call, PropertyPath path) {
    /** The create of a declared guest follows soon, unless the run does one step at a time. */
    private static final Duration GUEST_START = Duration.ofSeconds(10);

    /** The ids that are declared and known. */
    public List<String> declared() {
        return idsIn(call.inputs().tree()).toList();
    }

    /** Whether this run has created one of them, so that the object has lost it if it had a predecessor. */
    boolean anyIsNew() {
        return declared().stream()
                .anyMatch(id -> call.preflight().memory().objects().isMade(guest(id)));
    }

    /** Whether the object lacks one that exists, as after a run that ended between a guest's replacement and the update. */
    boolean anyIsLost(Supplier<List<String>> listed) {
        if (declared().isEmpty() || !call.preflight().permissions().has("/", "Sys.Audit")) return false;
        List<String> members = listed.get();
        return declared().stream().anyMatch(id -> !members.contains(id) && exists(id));
    }

    public void warnOfMissing() {
        missing().forEach(id -> call.preflight()
                .problems()
                .warning(
                        path,
                        call.engine().name() + " names guest " + id + ", which the cluster does not have",
                        "If the program declares it, refer to its vmId output"));
    }

    /** Those that the cluster lacks, and that the run does not create as far as is known. */
    public List<String> missing() {
        Preflight preflight = call.preflight();
        return declared().stream()
                .filter(id -> !exists(id) && !isDeclared(id) && !preflight.willMake(guest(id)))
                // A guest's resource may have arrived during that wait.
                .filter(id -> !isDeclared(id) && isFree(id))
                .toList();
    }

    /** Of these members, the guests that no program has declared. */
    public List<String> strangers(List<String> members) {
        Set<String> ours = Stream.concat(
                        call.intent().earlier().stream(),
                        Stream.of(call.inputs().tree()))
                .flatMap(this::idsIn)
                .collect(Collectors.toSet());
        return members.stream()
                .filter(id -> !ours.contains(id) && !isFree(id))
                .map(id -> guest(id) + ", which the program does not list")
                .toList();
    }

    /** Waits for those that the program declares under these ids, and that this run has yet to finish creating. */
    public void requireCreated() {
        for (String id : declared()) {
            boolean underWay = call.preflight().memory().guestsBeingCreated().contains(Integer.valueOf(id));
            if (underWay || (isDeclared(id) && !exists(id) && isFree(id))) {
                throw new NotYet(
                        "this run to create guest " + id,
                        GUEST_START,
                        new UserError(path, "the cluster has no guest " + id, "Refer to the guest's vmId output"));
            }
        }
    }

    private boolean isDeclared(String id) {
        return call.preflight().memory().isDeclaredVmId(Integer.parseInt(id));
    }

    private boolean exists(String id) {
        return call.cluster().vms().get(call.context()).containsKey(Integer.valueOf(id));
    }

    private boolean isFree(String id) {
        return call.cluster().isIdFree(call.context(), Integer.parseInt(id));
    }

    private Stream<String> idsIn(Value inputs) {
        return Stream.ofNullable(inputs.at(path))
                .flatMap(value -> value instanceof Value.Items list ? list.items().stream() : Stream.of(value))
                .filter(Value.Num.class::isInstance)
                .map(Spellings::plain);
    }

    private static ObjectName guest(String id) {
        return ObjectName.guest(Integer.parseInt(id));
    }
}
