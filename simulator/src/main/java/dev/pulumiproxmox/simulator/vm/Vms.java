package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Container;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The VMs of the cluster by id, and the containers, which draw on the same ids. */
public final class Vms {
    private final NavigableMap<Integer, Vm> vms = new TreeMap<>();
    private final NavigableMap<Integer, Container> containers = new TreeMap<>();

    private int noFreeIdBelow = 100;
    private int lastPid = 10_000;

    public Collection<Vm> all() {
        return vms.values();
    }

    public Optional<Vm> find(int id) {
        return Optional.ofNullable(vms.get(id));
    }

    /** A VM on another node gives the same error as one that does not exist. */
    public Vm load(String node, int id) {
        return on(node, id)
                .orElseThrow(() -> ApiError.failure(
                        "Configuration file 'nodes/" + node + "/qemu-server/" + id + ".conf' does not exist"));
    }

    /** As {@link #load}, with the error text of the calls that look for the VM's process first. */
    public Vm loadForProcess(String node, int id) {
        return on(node, id)
                .orElseThrow(() ->
                        ApiError.failure("unable to find configuration file for VM " + id + " on node '" + node + "'"));
    }

    public Collection<Container> containers() {
        return containers.values();
    }

    public Optional<Container> findContainer(int id) {
        return Optional.ofNullable(containers.get(id));
    }

    public Container addContainer(int id, String node) {
        requireFree(id, "unable to create CT " + id + " - ");
        var container = new Container(id, node);
        containers.put(id, container);
        return container;
    }

    public void removeContainer(int id) {
        containers.remove(id);
        noFreeIdBelow = Math.min(noFreeIdBelow, id);
    }

    public boolean isTaken(int id) {
        return vms.containsKey(id) || containers.containsKey(id);
    }

    void requireFree(int id, String failurePrefix) {
        Optional<String> holder = find(id).map(vm -> "VM " + id + " already exists on node '" + vm.node() + "'")
                .or(() ->
                        findContainer(id).map(other -> "CT " + id + " already exists on node '" + other.node() + "'"));
        if (holder.isPresent()) {
            throw ApiError.failure(failurePrefix + holder.get());
        }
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

    /** The tags of the VMs that a caller may see. */
    public Set<String> tagsSeenBy(Caller caller) {
        return all().stream()
                .filter(vm -> caller.has("/vms/" + vm.id(), "VM.Audit"))
                .flatMap(vm -> Text.list(vm.value("tags")).stream())
                .collect(Collectors.toSet());
    }

    int nextPid() {
        return ++lastPid;
    }

    Vm add(int id, String node, String lock) {
        var vm = new Vm(id, node);
        vm.config.put("lock", lock);
        vms.put(id, vm);
        return vm;
    }

    void remove(Vm vm) {
        vms.remove(vm.id());
        noFreeIdBelow = Math.min(noFreeIdBelow, vm.id());
    }

    private Optional<Vm> on(String node, int id) {
        return find(id).filter(vm -> vm.node().equals(node));
    }
}
