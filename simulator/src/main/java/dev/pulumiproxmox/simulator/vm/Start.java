package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.NodeSpec;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.guest.Machine;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import dev.pulumiproxmox.simulator.task.Task;
import java.io.IOException;

/** Powers a VM on, after the checks that Proxmox makes while it builds QEMU's command line. */
public record Start(Cluster cluster, Task task) {
    public void run(String node, int vmId, boolean skipLock) {
        cluster.locks.hold(task, vmId, () -> {
            Vm vm = cluster.vms.load(node, vmId);
            ApiError.failIf(vm.isTemplate(), "you can't start a vm if it's a template");
            if (!skipLock) {
                vm.checkLock();
            }
            ApiError.failIf(vm.isRunning(), "VM " + vmId + " already running");
            new PendingChanges(cluster, cluster.access.caller(task.upid().owner()), vm).apply();
            var cloudInit = new CloudInit(cluster, vm);
            cloudInit.regenerate();
            cloudInit.drive().ifPresent(drive -> task.log("generating cloud-init ISO"));
            checkProcessor(vm);
            MappedDevice.allOf(cluster, vm).forEach(device -> device.checkStart(node));
            Drive.allIn(vm.config).forEach(drive -> checkDrive(vm, drive));
            checkBridges(cluster, vm, node);
            if (vm.value("bios").equals("ovmf") && !vm.config.containsKey("efidisk0")) {
                task.warn("no efidisk configured! Using temporary efivars disk.");
            }
            task.simulateWork();
            boot(vm);
        });
    }

    static void checkBridges(Cluster cluster, Vm vm, String node) {
        ConfigValues.nicsIn(vm.config).values().forEach(nic -> {
            String bridge = DeviceSchemas.NET.parse(nic).get("bridge");
            ApiError.failIf(
                    bridge != null && !cluster.nodes.network(node).isActive(bridge),
                    cluster.isPve8()
                            ? "start failed: QEMU exited with code 1"
                            : "bridge '" + bridge + "' does not exist");
        });
    }

    private void checkProcessor(Vm vm) {
        NodeSpec host = cluster.nodes.get(vm.node());
        ApiError.failIf(
                !host.hasKvm() && !vm.value("kvm").equals("0"),
                "KVM virtualisation configured, but not available. Either disable in VM configuration or enable in BIOS.");
        ApiError.failIf(VmStatus.cores(vm) > host.cpus(), "MAX " + host.cpus() + " vcpus allowed per VM on this node");
        boolean hasNuma = vm.value("numa").equals("1");
        if (vm.hotplugFeatures().contains("memory")) {
            ApiError.failIf(!hasNuma, "NUMA needs to be enabled for memory hotplug");
            ApiError.failIf(vm.memoryMb() < 1024, "minimum memory must be 1024MB");
        }
        ApiError.failIf(vm.config.containsKey("hugepages") && !hasNuma, "numa needs to be enabled to use hugepages");
    }

    private void checkDrive(Vm vm, Drive drive) {
        if (drive.hasVolume()) {
            var location = cluster.storages.locate(vm.node(), drive.file());
            String content = location.volume().name().content();
            ApiError.failIf(
                    !location.store().spec().holds(content),
                    "storage '" + location.store().spec().id() + "' does not support content-type '" + content + "'");
        }
        if (drive.slot().startsWith("scsi")
                && drive.option("iothread").equals("1")
                && !vm.value("scsihw").equals("virtio-scsi-single")) {
            task.warn("iothread is only valid with virtio disk or virtio-scsi-single controller, ignoring");
        }
    }

    private void boot(Vm vm) {
        Machine machine = vm.machine(cluster.storages);
        try {
            vm.guest = cluster.timeline.withoutLock(() -> cluster.hypervisor.boot(machine));
        } catch (IOException e) {
            throw ApiError.failure("start failed: " + e.getMessage());
        }
        vm.newProcess(cluster);
        vm.paused = vm.value("freeze").equals("1");
        vm.neverRan = vm.paused;
    }
}
