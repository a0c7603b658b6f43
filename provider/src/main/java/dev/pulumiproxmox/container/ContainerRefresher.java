package dev.pulumiproxmox.container;

import dev.pulumiproxmox.container.apply.ContainerAddresses;
import dev.pulumiproxmox.container.apply.ContainerOperation;
import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.check.ContainerCheck;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.ContainerSettings;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.output.ContainerOutputs;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.state.ContainerProof;
import dev.pulumiproxmox.container.state.ContainerState;
import dev.pulumiproxmox.container.state.KnownContainer;
import dev.pulumiproxmox.guest.apply.OwnGuest;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.guest.output.LiveInputs;
import dev.pulumiproxmox.guest.output.SecretPaths;
import dev.pulumiproxmox.guest.output.SecretsByGuest;
import dev.pulumiproxmox.guest.state.Unfinished;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Declared;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a container into state, for a refresh or an import. It writes nothing to Proxmox. */
record ContainerRefresher(ContainerOperation operation) {
    Optional<Stored<ContainerArgs, ContainerState>> refresh(Stored<ContainerArgs, ContainerState> stored) {
        ContainerState state = stored.outputs().value();
        Declared declared = ContainerSettings.declared(stored.inputs());
        return new OwnGuest<>(operation, state)
                .find()
                .map(operation.reader()::withListedPower)
                .map(container -> presumingEnvironment(container, state.recall()))
                .map(container -> {
                    Unfinished unfinished = state.memory().unfinished();
                    if (unfinished == null && container.config().hasMarker(Marker::showsReboot)) {
                        // A killed run has stopped it, and the next update must start it.
                        unfinished = new Unfinished(false, List.of(), List.of(), false, null);
                    }
                    KnownContainer memory = DesiredContainer.remembered(stored, container)
                            .seeing(container, state.memory().proof().seeing(container.config(), declared), unfinished);
                    Props<ContainerState> outputs = ContainerOutputs.of(
                            stored.inputs(), container, memory, addresses(container, state.ipv4Address()));
                    return new Stored<>(
                            stored.id(),
                            // What a failed create has not set yet is no drift.
                            memory.isBeingCreated()
                                    ? stored.inputs()
                                    : LiveInputs.refreshed(
                                            stored.inputs(),
                                            declared,
                                            container,
                                            new ContainerConfig(memory.baseline())),
                            SecretPaths.of(stored, container, outputs)
                                    .markSeen(outputs, stored.inputs(), stored.outputs()));
                });
    }

    Optional<Stored<ContainerArgs, ContainerState>> adopt(String id) {
        return operation.reader().findByImportId(id).map(container -> {
            ContainerConfig config = container.config();
            Props<ContainerArgs> read =
                    new Props<>(ContainerArgs.class, config.copied().readBack(Declared.NOTHING), Set.of());
            Props<ContainerArgs> inputs = LiveInputs.imported(read, container, ContainerCheck::check)
                    .with(PropertyPath.of("unprivileged"), config.isUnprivileged() ? null : new Value.Bool(false));
            ContainerProof proof = operation.withLatestTasks(
                    ContainerProof.meeting(config).seeing(config, Declared.NOTHING), container.id());
            KnownContainer memory =
                    KnownContainer.meeting(config.copied(), Map.of(), proof).seeing(container, proof, null);
            return new Stored<>(
                    Integer.toString(container.id()),
                    inputs,
                    SecretsByGuest.of(operation.connection())
                            .markAdopted(ContainerOutputs.of(inputs, container, memory, addresses(container, null))));
        });
    }

    /** Proxmox shows the variables only to those who may change them, so for the others they are the ones last known. */
    private LiveContainer presumingEnvironment(LiveContainer now, LiveContainer last) {
        if (!last.config().has("env")
                || now.config().has("env")
                || operation
                        .cluster()
                        .permissions()
                        .get(operation.context())
                        .has("/vms/" + now.id(), "VM.Config.Options")) return now;
        return new LiveContainer(
                now.id(),
                now.node(),
                now.running(),
                now.config().with("env", last.config().get("env")),
                now.current().with("env", last.current().get("env")),
                now.digest());
    }

    private GuestAddresses addresses(LiveContainer container, @Nullable String lastPrimary) {
        return new ContainerAddresses(operation, container).read(lastPrimary).orElse(GuestAddresses.NONE);
    }
}
