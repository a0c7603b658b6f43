package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.create.Namesakes;
import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.vm.agent.SeedAddresses;
import dev.pulumiproxmox.vm.apply.ClusterFactsReader;
import dev.pulumiproxmox.vm.apply.VmOperation;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.HostDevices;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Planner;
import dev.pulumiproxmox.vm.seed.SeedPlanner;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.step.Start;
import dev.pulumiproxmox.vm.step.UploadSeed;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the {@link Namesakes} that a new VM cannot run beside. Even a create that fails half way would have that VM deleted.
 *
 * @param guessing whether the clone source is not known yet, so that the new VM may be on any network
 */
public record Clashes(VmOperation operation, CreatePlan createPlan, boolean guessing) {
    private static final String FIX = Namesakes.fix(GuestKind.VM);

    /**
     * One problem for each VM that is in the way.
     *
     * @param predecessor the old VM's id if it is known, else 0 */
    public List<Problem> find(int predecessor) {
        DesiredState desired = createPlan.desired();
        VmConfig wanted = VmSettings.devicesOnly(desired.declared());
        boolean exclusive = !wanted.macAddresses().isEmpty()
                || !HostDevices.claimedBy(wanted).isEmpty()
                || !SeedAddresses.of(desired.args()).all().isEmpty();
        if (!exclusive || !createPlan.plan().has(Start.class)) return List.of();

        return Namesakes.running(operation, createPlan.name(), predecessor)
                .flatMap(other -> with(other, wanted).stream())
                .toList();
    }

    private Optional<Problem> with(LiveVm other, VmConfig wanted) {
        String running = "the running VM " + other.id() + " has the same ";
        boolean sameNetwork =
                guessing || !Collections.disjoint(networks(createPlan.plan().result()), networks(other.current()));
        if (other.node().equals(createPlan.route().node())
                && !Collections.disjoint(
                        HostDevices.claimedBy(devices(wanted)), HostDevices.claimedBy(devices(other.current())))) {
            return Optional.of(
                    new Problem(PropertyPath.ROOT, "The running VM " + other.id() + " has the same host device", FIX));
        } else if (sameNetwork
                && !Collections.disjoint(
                        wanted.macAddresses().values(),
                        other.current().macAddresses().values())) {
            return Optional.of(new Problem(PropertyPath.of("networks"), running + "MAC address", FIX));
        } else if (sameNetwork && hasOurAddress(other)) {
            return Optional.of(new Problem(PropertyPath.of("cloudInit", "networks"), running + "static address", FIX));
        }
        return Optional.empty();
    }

    /** A seed cannot be read back, but one that this program would leave as it is holds this program's addresses. */
    private boolean hasOurAddress(LiveVm other) {
        DesiredState desired = createPlan.desired();
        List<String> ours = SeedAddresses.of(desired.args()).all();
        if (ours.isEmpty()) return false;
        Stream<String> builtin = other.current().keys().stream()
                .filter(key -> Slots.isNumbered(key, "ipconfig"))
                .flatMap(key -> other.current().options(key).values().stream())
                .filter(value -> value.contains("/"))
                .map(value -> value.substring(0, value.indexOf('/')));
        List<String> reported = operation
                .agent(other)
                .readAddresses(null)
                .orElse(GuestAddresses.NONE)
                .all();
        if (Stream.concat(builtin, reported.stream()).anyMatch(ours::contains)) return true;
        DesiredState same =
                DesiredState.afterCreate(desired.identity(), desired.inputs(), desired.baseline(), other.node());
        Plan plan = Planner.plan(
                same,
                other,
                ClusterFactsReader.load(operation.cluster(), operation.context(), same, other),
                SeedPlanner::new);
        SeedMemory seed = plan.seed();
        return seed != null
                && seed.delivery() != Delivery.BUILTIN
                && other.config().has(seed.slot())
                && plan.errors().isEmpty()
                && !desired.inputs().isUnknown(PropertyPath.of("cloudInit"))
                && !plan.has(UploadSeed.class);
    }

    /** Disks have a check of their own, which knows of {@code multiAttach}. */
    private static VmConfig devices(VmConfig config) {
        return config.only(key -> !Slots.isDrive(key));
    }

    private static List<String> networks(VmConfig config) {
        return config.keys().stream()
                .filter(Slots::isNic)
                .map(slot -> config.get(slot, "bridge", "") + "." + config.get(slot, "tag", ""))
                .toList();
    }
}
