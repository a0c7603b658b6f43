package dev.pulumiproxmox.vm.birth;

import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.vm.apply.Sites;
import dev.pulumiproxmox.vm.apply.VmReader;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.HostDevices;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.guest.GuestAddresses;
import dev.pulumiproxmox.vm.guest.GuestAgent;
import dev.pulumiproxmox.vm.plan.Goal;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.plan.Planner;
import dev.pulumiproxmox.vm.plan.Step;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds a running VM that a new one cannot run beside. {@code pulumi up --replace} creates first and shows nothing of the
 * old VM, so one of the same name is taken for it. Even a create that fails half way would have that VM deleted.
 */
public record Clashes(VmReader reader, Conception conception) {
    private static final String FIX =
            "If this VM replaces that one, set the option deleteBeforeReplace. Otherwise change this value or the VM's name";

    /**
     * One problem for each VM that is in the way.
     *
     * @param predecessor the old VM's id if it is known, else 0 */
    public List<Problem> find(int predecessor) {
        Goal goal = conception.goal();
        VmConfig wanted = goal.declared().devicesOnly();
        boolean exclusive = !wanted.macAddresses().isEmpty()
                || !HostDevices.claimedBy(wanted).isEmpty()
                || !GuestAddresses.declared(goal.args()).all().isEmpty();
        if (!exclusive || !conception.plan().has(Step.Start.class)) return List.of();
        String name = Conception.nameOf(goal.identity(), goal.args());
        Set<Integer> ids = new TreeSet<>(predecessor == 0 ? Set.of() : Set.of(predecessor));
        for (Listed.Node node : reader.cluster().nodes().get(reader.watch()).values()) {
            try {
                if (node.online()) {
                    reader.cluster().vmsOn(node.name()).get(reader.watch()).values().stream()
                            .filter(vm -> vm.name().equals(name) && vm.status().equals("running"))
                            .forEach(vm -> ids.add(vm.id()));
                }
            } catch (PveException.Unreachable down) {
                reader.watch().progress("node " + node.name() + " does not answer");
            }
        }
        return ids.stream()
                .flatMap(id -> reader.find(id).stream())
                .map(reader::withPower)
                .filter(LiveVm::running)
                .flatMap(other -> with(other, wanted).stream())
                .toList();
    }

    private Optional<Problem> with(LiveVm other, VmConfig wanted) {
        String running = "the running VM " + other.id() + " has the same ";
        boolean sameNetwork = !Collections.disjoint(networks(conception.plan().result()), networks(other.current()));
        if (other.node().equals(conception.route().node())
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
        Goal goal = conception.goal();
        List<String> ours = GuestAddresses.declared(goal.args()).all();
        if (ours.isEmpty()) return false;
        Stream<String> builtin = other.current().keys().stream()
                .filter(key -> Slots.isNumbered(key, "ipconfig"))
                .flatMap(key -> other.current().options(key).values().stream())
                .filter(value -> value.contains("/"))
                .map(value -> value.substring(0, value.indexOf('/')));
        List<String> reported = new GuestAgent(reader.cluster().api(), reader.watch(), other)
                .glance(null)
                .orElse(GuestAddresses.NONE)
                .all();
        if (Stream.concat(builtin, reported.stream()).anyMatch(ours::contains)) return true;
        Goal same = Goal.afterBirth(goal.identity(), goal.inputs(), goal.baseline(), other.node());
        Plan plan = Planner.plan(same, other, Sites.load(reader.cluster(), reader.watch(), same, other));
        SeedMemory seed = plan.seed();
        return seed != null
                && seed.delivery() != Delivery.BUILTIN
                && other.config().has(seed.slot())
                && plan.problems().errors().isEmpty()
                && !goal.inputs().isUnknown(PropertyPath.of("cloudInit"))
                && !plan.has(Step.Upload.class);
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
