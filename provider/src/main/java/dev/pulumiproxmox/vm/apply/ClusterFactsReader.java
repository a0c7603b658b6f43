package dev.pulumiproxmox.vm.apply;

import com.google.common.base.Supplier;
import com.google.common.base.Suppliers;
import dev.pulumiproxmox.guest.apply.NodeStorages;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Holders;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.Permissions;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.plan.ClusterFacts;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.seed.SeedContent;
import dev.pulumiproxmox.vm.state.SeedMemory;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks the cluster what a plan needs to know of it. The answers are shared by the whole run. */
public final class ClusterFactsReader {
    private ClusterFactsReader() {}

    public static ClusterFacts load(Cluster cluster, CallContext context, DesiredState desired, LiveVm vm) {
        String target = Objects.requireNonNullElse(desired.node(), vm.node());

        Map<String, Map<String, Listed.Storage>> storages = NodeStorages.read(cluster, context, vm, target);
        Set<String> uploadable = desired.args().cloudInit() == null
                ? Set.of()
                : cluster.storages(target).get(context).keySet().stream()
                        .filter(name -> cluster.permissions()
                                .get(context)
                                .has("/storage/" + name, "Datastore.AllocateTemplate"))
                        .collect(Collectors.toSet());
        SeedMemory.Dns dns = !SeedContent.needsNodeDns(desired)
                ? null
                : cluster.dns(target)
                        .ifAllowed(context)
                        .map(found -> new SeedMemory.Dns(found.servers(), found.searchDomains()))
                        .orElse(null);
        // A clone takes no snapshots along, and is planned under its source's id.
        Supplier<List<Holders.Hold>> snapshots = Suppliers.memoize(() -> desired.stage() == Stage.NOT_CREATED
                ? List.<Holders.Hold>of()
                : cluster.holders().inSnapshots(context, vm.id()));
        return new ClusterFacts(
                storages,
                uploadable,
                uploadable.isEmpty() ? Set.of() : importable(cluster, context, desired, vm, target),
                storage -> cluster.permissions().get(context).has("/storage/" + storage, "Datastore.AllocateSpace"),
                volume -> Objects.requireNonNull(snapshots.get()).stream().anyMatch(hold -> hold.needs(volume)),
                cluster.nodes().get(context).size() > 1,
                dns,
                desired.stage() != Stage.NOT_CREATED && hasLostSeed(cluster, context, vm));
    }

    private static Set<String> importable(
            Cluster cluster, CallContext context, DesiredState desired, LiveVm vm, String node) {
        Permissions permissions = cluster.permissions().get(context);
        Integer id = desired.stage() == Stage.NOT_CREATED ? desired.args().vmId() : Integer.valueOf(vm.id());
        String pool = vm.config().get(GuestConfig.POOL);
        boolean mayAddDisks = permissions.has(id == null ? "/vms" : "/vms/" + id, "VM.Config.Disk")
                || (pool != null && permissions.has("/pool/" + pool, "VM.Config.Disk"));
        // Proxmox VE 8.3 has import storages, but takes only OVA files as uploads to them.
        if (!mayAddDisks || cluster.version().get(context).version().matches("([0-7]|8\\.[0-3])\\..*")) {
            return Set.of();
        }
        return cluster.storages(node).get(context).keySet().stream()
                .filter(name -> permissions.has("/storage/" + name, "Datastore.AllocateSpace"))
                .collect(Collectors.toSet());
    }

    /** Whether the VM's own ISO is missing from its node, in which case it could not start. */
    public static boolean hasLostSeed(Cluster cluster, CallContext context, LiveVm vm) {
        return vm.config().drives().stream()
                .flatMap(drive -> drive.volume().stream())
                .filter(file -> FileNames.parseSeed(file.name())
                        .filter(name -> name.vmId() == vm.id())
                        .isPresent())
                .anyMatch(file -> cluster.files()
                                .listAround(vm.node(), file)
                                .ifAllowed(context)
                                .filter(files -> !files.containsKey(file))
                                .isPresent()
                        && !cluster.files().exists(context, vm.node(), file));
    }
}
