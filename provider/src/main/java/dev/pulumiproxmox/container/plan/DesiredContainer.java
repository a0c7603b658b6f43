package dev.pulumiproxmox.container.plan;

import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.ContainerSettings;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.state.ContainerProof;
import dev.pulumiproxmox.container.state.ContainerState;
import dev.pulumiproxmox.container.state.KnownContainer;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.guest.plan.DiskTracker;
import dev.pulumiproxmox.guest.plan.EditScope;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.guest.state.Unfinished;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Declared;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a container should become, and what is known of its past.
 *
 * @param urn that of its resource
 * @param restarting whether this run has stopped it in order to start it again
 */
public record DesiredContainer(
        String urn,
        Props<ContainerArgs> inputs,
        Declared declared,
        Props<ContainerArgs> previous,
        EditScope scope,
        KnownContainer memory,
        boolean restarting)
        implements DesiredGuest {
    /** For a container that is at {@code stage} of its create, and that is to be on {@code node}. */
    public static DesiredContainer ofCreate(
            String urn,
            Stage stage,
            Props<ContainerArgs> inputs,
            ContainerConfig baseline,
            ContainerProof proof,
            String node) {
        Props<ContainerArgs> previous =
                stage == Stage.NOT_CREATED ? new Props<>(ContainerArgs.class, Value.Fields.EMPTY, Set.of()) : inputs;
        EditScope scope =
                new EditScope(stage, ContainerSettings.declared(previous), DesiredGuest.unknowns(inputs), node);
        KnownContainer memory = KnownContainer.meeting(baseline, BirthInputs.sources(inputs.value()), proof)
                .borrowing(mountedVolumes(inputs));
        return new DesiredContainer(urn, inputs, ContainerSettings.declared(inputs), previous, scope, memory, false);
    }

    public static DesiredContainer ofEdit(String urn, Edit<ContainerArgs, ContainerState> edit, LiveContainer live) {
        Props<ContainerArgs> previous = edit.old().inputs();
        KnownContainer memory = remembered(edit.old(), live).borrowing(mountedVolumes(edit.inputs()));
        EditScope scope = EditScope.of(edit, memory, ContainerSettings.declared(previous), ContainerSettings.CATALOG);
        return new DesiredContainer(
                urn, edit.inputs(), ContainerSettings.declared(edit.inputs()), previous, scope, memory, false);
    }

    /** The memory in state, followed to a new read of the container. */
    public static KnownContainer remembered(Stored<ContainerArgs, ContainerState> stored, LiveContainer live) {
        return stored.outputs()
                .value()
                .memory()
                .following(live, DiskTracker.since(stored, ContainerSettings.declared(stored.inputs()), live))
                .borrowing(mountedVolumes(stored.inputs()));
    }

    private static Stream<String> mountedVolumes(Props<ContainerArgs> inputs) {
        return Stream.ofNullable(inputs.value().mounts())
                .flatMap(mounts -> mounts.values().stream())
                .flatMap(mount -> Stream.ofNullable(mount.volume()));
    }

    /** With the disks followed to where they are in a new read of the container. */
    public DesiredContainer seeing(LiveContainer live) {
        KnownContainer now = memory.following(live, DiskTracker.follow(memory.knownDisks(), previous, declared, live));
        return new DesiredContainer(urn, inputs, declared, previous, scope, now, restarting);
    }

    public DesiredContainer afterStopForRestart() {
        return new DesiredContainer(urn, inputs, declared, previous, scope, memory, true);
    }

    /** What the next run must know if this one fails. */
    public Unfinished unfinished() {
        return new Unfinished(stage().isCreate(), ownedPaths(), List.of(), false, stage().isCreate() ? node() : null);
    }

    @Override
    public ContainerArgs args() {
        return inputs.value();
    }

    @Override
    public ContainerConfig baseline() {
        return new ContainerConfig(memory.baseline());
    }

    @Override
    public Stage stage() {
        return scope.stage();
    }

    @Override
    public Declared owned() {
        return scope.owned();
    }

    @Override
    public List<PropertyPath> frozen() {
        return scope.frozen();
    }

    @Override
    public @Nullable String node() {
        return scope.node();
    }
}
