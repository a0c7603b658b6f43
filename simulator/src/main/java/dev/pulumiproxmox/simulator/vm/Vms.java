package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.core.ApiError;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The VMs of the cluster, by id. */
public final class Vms {
    private final NavigableMap<Integer, Vm> vms = new TreeMap<>();
    private int noFreeIdBelow = 100;
    private int lastPid = 10_000;

    public Collection<Vm> all() {
        return vms.values();
    }

    public Optional<Vm> find(int id) {
        return Optional.ofNullable(vms.get(id));
    }

    /** A VM on another node is as missing as one that never was. */
    public Vm load(String node, int id) {
        return on(node, id)
                .orElseThrow(() -> ApiError.failure(
                        "Configuration file 'nodes/" + node + "/qemu-server/" + id + ".conf' does not exist"));
    }

    /** The same, in the words of the calls that look for the VM's process first. */
    public Vm probe(String node, int id) {
        return on(node, id)
                .orElseThrow(() ->
                        ApiError.failure("unable to find configuration file for VM " + id + " on node '" + node + "'"));
    }

    public int nextFreeId() {
        while (vms.containsKey(noFreeIdBelow)) {
            noFreeIdBelow++;
        }
        return noFreeIdBelow;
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
