package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.container.Container;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The VMs and containers of the cluster, which draw on the same ids. */
public final class Vms {
    private final NavigableMap<Integer, ClusterGuest> guests = new TreeMap<>();
    private int noFreeIdBelow = 100;
    private int lastPid = 10_000;

    /** The VMs alone. */
    public List<Vm> all() {
        return guests.values().stream()
                .filter(Vm.class::isInstance)
                .map(Vm.class::cast)
                .toList();
    }

    public Optional<Vm> find(int id) {
        return findGuest(id).filter(Vm.class::isInstance).map(Vm.class::cast);
    }

    /** The VM or container with this id. */
    public Optional<ClusterGuest> findGuest(int id) {
        return Optional.ofNullable(guests.get(id));
    }

    /** All VMs and containers, by id. */
    public List<ClusterGuest> guests() {
        return List.copyOf(guests.values());
    }

    /** A guest on another node, or of the other kind, gives the same error as one that does not exist. */
    public ClusterGuest load(GuestKind kind, String node, int id) {
        return findGuest(id)
                .filter(guest -> guest.kind() == kind && guest.node().equals(node))
                .orElseThrow(() -> kind.missing(node, id));
    }

    public Vm load(String node, int id) {
        return (Vm) load(GuestKind.VM, node, id);
    }

    public Container loadContainer(String node, int id) {
        return (Container) load(GuestKind.CONTAINER, node, id);
    }

    /** As {@link #load}, with the error text of the calls that look for the VM's process first. */
    public Vm loadForProcess(String node, int id) {
        return on(node, id)
                .orElseThrow(() ->
                        ApiError.failure("unable to find configuration file for VM " + id + " on node '" + node + "'"));
    }

    public Optional<Container> findContainer(int id) {
        return findGuest(id).filter(Container.class::isInstance).map(Container.class::cast);
    }

    public void add(ClusterGuest guest) {
        requireFree(guest.id(), "");
        guests.put(guest.id(), guest);
    }

    public boolean isTaken(int id) {
        return guests.containsKey(id);
    }

    public void requireFree(int id, String failurePrefix) {
        findGuest(id).ifPresent(holder -> {
            throw ApiError.failure(failurePrefix + holder.label() + " already exists on node '" + holder.node() + "'");
        });
    }

    /** The lowest free id from {@code lower} on. It must be below {@code upper}. */
    public int nextFreeId(int lower, int upper) {
        while (isTaken(noFreeIdBelow)) {
            noFreeIdBelow++;
        }
        return IntStream.range(Math.max(lower, noFreeIdBelow), upper)
                .filter(id -> !isTaken(id))
                .findFirst()
                .orElseThrow(
                        () -> ApiError.failure("unable to get any free VMID in range [" + lower + ", " + upper + "]"));
    }

    /** The tags of the guests that a caller may see. */
    public Set<String> tagsSeenBy(Caller caller) {
        return guests().stream()
                .filter(vm -> caller.has("/vms/" + vm.id(), "VM.Audit"))
                .flatMap(vm -> Text.list(vm.value("tags")).stream())
                .collect(Collectors.toSet());
    }

    public int nextPid() {
        return ++lastPid;
    }

    Vm add(int id, String node, String lock) {
        var vm = new Vm(id, node);
        vm.config.put("lock", lock);
        add(vm);
        return vm;
    }

    public void remove(ClusterGuest vm) {
        guests.remove(vm.id());
        noFreeIdBelow = Math.min(noFreeIdBelow, vm.id());
    }

    private Optional<Vm> on(String node, int id) {
        return find(id).filter(vm -> vm.node().equals(node));
    }
}
