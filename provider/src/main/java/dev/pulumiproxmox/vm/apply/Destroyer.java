package dev.pulumiproxmox.vm.apply;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Watch;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Marker;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.state.VmState;
import java.time.Duration;
import java.util.stream.Stream;

/** Destroys a VM if it is still ours, and then its seeds. */
public record Destroyer(Cluster cluster, Watch watch, Call call) {
    private static final int ATTEMPTS = 4;

    public void destroy(VmState state) {
        VmReader reader = new VmReader(cluster, watch);
        SeedFiles seedFiles = new SeedFiles(reader, call.urn(), state.vmId());
        Marker marker = Marker.of(call.urn());
        for (int attempt = 1; ; attempt++) {
            LiveVm vm = reader.find(state.vmId())
                    .filter(found -> state.isMachine(found, marker))
                    .orElse(null);
            if (vm == null) {
                break;
            }
            try {
                seedFiles.notice(vm);
                destroy(reader, reader.unlocked(vm));
                break;
            } catch (PveException failure) {
                boolean overtaken = Stream.of("is running", "does not exist", "VM is locked")
                        .anyMatch(failure::says);
                if (attempt == ATTEMPTS || !(overtaken || failure instanceof PveException.OutcomeUnknown))
                    throw failure;
                watch.pause(Duration.ofMillis(100L * attempt), "Proxmox to destroy VM " + vm.id());
                cluster.api().awaitTasks(watch, vm.node(), vm.id());
            }
        }
        SeedMemory seed = state.memory().seed();
        if (cluster.nodes().get(watch).values().stream()
                .anyMatch(node -> node.name().equals(state.node()) && node.online())) {
            seedFiles.remember(state.memory(), state.node());
        }
        seedFiles.clearFiles(
                null,
                state.memory().unfinished() != null
                        || new VmConfig(state.memory().config()).hasSnapshots()
                        || (seed != null && seed.delivery() != Delivery.BUILTIN));
    }

    private void destroy(VmReader reader, LiveVm vm) {
        if (vm.current().isOn("protection")) {
            throw new UserError(
                    PropertyPath.of("protection"),
                    "VM " + vm.id() + " is protected, so it was left as it is",
                    "To destroy it, first set protection to false and run `pulumi up`");
        }
        VmReader.Power power = reader.power(vm);
        if (power.running()) {
            PowerControl.of(reader, call).stop(vm, power);
        }
        // Purging also takes it out of HA and of backup jobs. Volumes that it does not hold are left alone.
        cluster.api()
                .run(
                        watch,
                        ApiRequest.delete("destroy VM " + vm.id(), ApiPath.vm(vm.node(), vm.id()))
                                .with("purge", true));
    }
}
