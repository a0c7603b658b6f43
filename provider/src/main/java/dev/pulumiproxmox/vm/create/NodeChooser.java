package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.config.RunMemory;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.vm.args.CloneFrom;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.HostDevices;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.preflight.AttachedVolumes;
import dev.pulumiproxmox.vm.preflight.NodeSize;
import dev.pulumiproxmox.vm.preflight.PlanChecks;
import dev.pulumiproxmox.vm.preflight.Privileges;
import dev.pulumiproxmox.vm.preflight.Requirements;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Plans a VM on the node that the program names, or else on the emptiest one that has all that it needs and that the token may use. */
public record NodeChooser(Cluster cluster, CallContext context, RunMemory memory, CreatedInRun createdInRun) {
    /**
     * The VM to clone, on whichever node it is.
     *
     * @throws UserError if the clone source is not there
     */
    public LiveVm sourceOf(CloneFrom cloneFrom) {
        return new CloneSources(cluster, context, createdInRun).find(cloneFrom);
    }

    public boolean hasTemplateFor(CloneFrom cloneFrom) {
        return new CloneSources(cluster, context, createdInRun).hasTemplateNamed(String.valueOf(cloneFrom.name()));
    }

    /**
     * Chooses the node, and plans the VM on it.
     *
     * @param present where an earlier run has left the VM, which is kept if it will do
     */
    public CreatePlan planCreate(
            DesiredState.Identity identity, Props<VmArgs> inputs, @Nullable LiveVm source, @Nullable String present) {
        String declared = inputs.value().node();
        if (declared != null) {
            Preflight node = new Preflight(cluster, context, memory);
            node.node(PropertyPath.of("node"), declared);
            node.problems().throwIfErrors();
            CreatePlan createPlan = CreatePlan.on(declared, cluster, context, identity, inputs, source);
            createdInRun.promise(declared, memoryMb(createPlan));
            return createPlan;
        }
        // Among equals the source's own node comes first, which saves a migration.
        List<Listed.Node> online = cluster.nodes().get(context).values().stream()
                .filter(node -> node.online()
                        && (source == null || !isBound(source) || node.name().equals(source.node())))
                .sorted(Comparator.comparing(
                        node -> source == null || !node.name().equals(source.node())))
                .toList();
        Map<String, CreatePlan> plans = new HashMap<>();
        TreeMap<Integer, List<Listed.Node>> byObstacles = new TreeMap<>();
        RuntimeException noNode = new UserError("No node that could hold the VM is online.");
        for (Listed.Node node : online) {
            try {
                CreatePlan createPlan = CreatePlan.on(node.name(), cluster, context, identity, inputs, source);
                byObstacles
                        .computeIfAbsent(obstacles(createPlan), count -> new ArrayList<>())
                        .add(node);
                plans.put(node.name(), createPlan);
            } catch (PveException.Unreachable down) {
                noNode = down;
            }
        }
        if (byObstacles.isEmpty()) {
            throw noNode;
        }
        // If every node lacks something, the one that lacks least gives the most useful error.
        List<Listed.Node> best = byObstacles.firstEntry().getValue();
        boolean stays = best.stream().anyMatch(node -> node.name().equals(present));
        long memoryMb = memoryMb(Objects.requireNonNull(plans.get(best.get(0).name())));
        return Objects.requireNonNull(plans.get(stays ? present : createdInRun.place(freeMb(best), memoryMb)));
    }

    private static long memoryMb(CreatePlan createPlan) {
        return Boolean.TRUE.equals(createPlan.desired().args().template())
                ? 0
                : createPlan.plan().result().memoryMb();
    }

    /** Without Sys.Audit a node's memory is hidden. Then the nodes are taken to be alike, and to run only the VMs that we see. */
    private Map<String, Long> freeMb(List<Listed.Node> nodes) {
        boolean shown = nodes.size() == 1 || nodes.stream().allMatch(node -> node.memoryTotal() > 0);
        Map<String, Long> free = new LinkedHashMap<>();
        for (Listed.Node node : nodes) {
            long bytes = shown
                    ? node.memoryTotal() - node.memoryUsed()
                    : -cluster.vmsOn(node.name()).get(context).values().stream()
                            .filter(vm -> vm.status().equals("running"))
                            .mapToLong(Listed.NodeVm::memoryBytes)
                            .sum();
            free.put(node.name(), bytes >> 20);
        }
        return free;
    }

    private int obstacles(CreatePlan createPlan) {
        Preflight preflight = new Preflight(cluster, context, memory);
        Requirements needs = new Requirements(preflight, createPlan.desired(), createPlan.start(), createPlan.plan());
        needs.storages();
        needs.files();
        needs.bridges(true);
        new AttachedVolumes(preflight, createPlan.desired(), createPlan.start(), createPlan.plan()).checkForPlacement();
        Privileges privileges = new Privileges(preflight, createPlan.desired(), createPlan.start());
        privileges.toCreate(createPlan.route().source());
        privileges.toRun(createPlan.plan());
        PlanChecks.run(preflight, createPlan.planned());
        // For a VM that stays stopped that is only a warning, yet a node that could start it is the better one.
        boolean tooSmall = new NodeSize(preflight, createPlan.planned()).isExceeded();
        return preflight.obstacles()
                + (tooSmall ? 1 : 0)
                + createPlan.problems().errors().size();
    }

    /** A host's own device means something else, or nothing, on another node. */
    private static boolean isBound(LiveVm source) {
        VmConfig config = source.config();
        return config.keys().stream().anyMatch(key -> HostDevices.isRaw(key, config.options(key)));
    }
}
