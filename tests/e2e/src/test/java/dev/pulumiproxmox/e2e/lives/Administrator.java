package dev.pulumiproxmox.e2e.lives;

import dev.pulumiproxmox.e2e.harness.Pve;
import dev.pulumiproxmox.e2e.vm.model.RandomChoices;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.vm.Inventory;
import dev.pulumiproxmox.simulator.vm.Inventory.Use;
import dev.pulumiproxmox.simulator.vm.Inventory.VmRow;
import dev.pulumiproxmox.simulator.vm.Inventory.VolumeRow;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes one random change by hand that gives a volume or a file one more holder, or one less. Proxmox may refuse it. */
record Administrator(
        Pve pve,
        Watcher watcher,
        List<ManagedStack> stacks,
        Secrets secrets,
        RandomChoices random,
        boolean withContainers,
        Consumer<String> log) {
    void change() {
        try {
            random.<Runnable>of(List.of(
                            this::snapshot,
                            this::snapshot,
                            this::snapshot,
                            this::deleteSnapshot,
                            this::rollBack,
                            this::cloneVm,
                            this::cloneVm,
                            this::mount,
                            this::attach,
                            this::destroy))
                    .run();
        } catch (ApiError refused) {
            log.accept("  which Proxmox refuses: " + refused.getMessage());
        }
    }

    /** Takes away all that holds a stack's volumes and files from outside it. */
    void letGoOfEverything() {
        watcher.look();
        outsiders().forEach(this::destroy);
        for (VmRow vm : watcher.look().guests()) {
            List<Use> borrowed = vm.uses().stream()
                    .filter(use -> use.volume()
                            .filter(volume ->
                                    volume.name().isImage() && volume.name().owner() != vm.id())
                            .isPresent())
                    .toList();
            if (!borrowed.isEmpty()) {
                vm.snapshots().forEach(name -> pve.delete(path(vm) + "/snapshot/" + name));
                if (vm.running()) {
                    post(vm, "status/stop");
                }
                borrowed.stream().map(use -> use.drive().slot()).distinct().forEach(slot -> letGo(vm, slot));
            }
        }
    }

    /** A container keeps even another guest's volume as unused, and that key must go too. */
    private void letGo(VmRow vm, String slot) {
        log.accept("by hand: VM " + vm.id() + " lets go of " + slot);
        String volume = pve.config(vm.id()).getOrDefault(slot, "").replaceFirst(",.*", "");
        pve.put(path(vm) + "/config", "delete", slot);
        pve.config(vm.id()).forEach((key, value) -> {
            if (key.startsWith("unused") && value.equals(volume) && !volume.contains("-" + vm.id() + "-disk")) {
                pve.put(path(vm) + "/config", "delete", key);
            }
        });
    }

    private void snapshot() {
        random.any(managed()).ifPresent(vm -> post(vm, "snapshot", "snapname", random.of("first", "second", "third")));
    }

    private void deleteSnapshot() {
        withSnapshot((vm, name) -> {
            log.accept("by hand: delete snapshot " + name + " of VM " + vm.id());
            pve.delete(path(vm) + "/snapshot/" + name);
        });
    }

    private void rollBack() {
        withSnapshot((vm, name) -> {
            stacks.stream()
                    .filter(stack -> watcher.vmsOf(stack).contains(vm))
                    .forEach(stack -> stack.needsRefresh = true);
            post(vm, "snapshot/" + name + "/rollback");
            String restored = pve.config(vm.id()).get("smbios1");
            if (!Objects.equals(restored, vm.config().get("smbios1"))) {
                secrets.forgetThoseIn(restored);
            }
        });
    }

    private void withSnapshot(BiConsumer<VmRow, String> change) {
        random.any(managed().filter(vm -> !vm.snapshots().isEmpty()))
                .ifPresent(vm -> change.accept(vm, random.of(vm.snapshots())));
    }

    private void cloneVm() {
        random.any(managed()).ifPresent(vm -> {
            boolean isContainer = vm.kind() == GuestKind.CONTAINER;
            // Proxmox clones no running container.
            boolean pauses = isContainer && vm.running();
            if (pauses) {
                post(vm, "status/stop");
            }
            try {
                post(
                        vm,
                        "clone",
                        "newid",
                        newId(),
                        isContainer ? "hostname" : "name",
                        "copy",
                        "full",
                        vm.config().containsKey("template") ? 0 : 1);
            } finally {
                if (pauses) {
                    post(vm, "status/start");
                }
            }
        });
    }

    private void mount() {
        random.any(watcher.look().volumes().stream()
                        .filter(row -> row.volume().name().content().equals("iso")))
                .ifPresent(iso -> newVm(iso, "ide2", iso.volume().id() + ",media=cdrom"));
    }

    /** The new VM runs if no other does with that disk. */
    private void attach() {
        Inventory cluster = watcher.look();
        random.any(cluster.volumes().stream().filter(row -> row.volume().size() == Watcher.GIBIBYTE))
                .ifPresent(disk -> {
                    int id = withContainers && random.oneIn(2)
                            ? newContainer(disk)
                            : newVm(disk, "scsi0", disk.volume().id());
                    if (cluster.guests().stream()
                                    .filter(VmRow::running)
                                    .flatMap(vm -> vm.uses().stream())
                                    .noneMatch(use -> use.isAttached()
                                            && use.drive()
                                                    .file()
                                                    .equals(disk.volume().id()))
                            && random.oneIn(2)) {
                        log.accept("by hand: start VM " + id);
                        pve.power(id, "start");
                    }
                });
    }

    private void destroy() {
        Inventory cluster = watcher.look();
        random.any(outsiders().filter(vm -> cluster.guests().stream()
                        .filter(other -> other.id() != vm.id())
                        .flatMap(other -> other.uses().stream())
                        .noneMatch(use -> use.drive().file().contains("-" + vm.id() + "-disk"))))
                .ifPresent(this::destroy);
    }

    private void destroy(VmRow vm) {
        log.accept("by hand: destroy VM " + vm.id());
        if (vm.running()) {
            pve.post(path(vm) + "/status/stop");
        }
        pve.delete(path(vm));
    }

    private int newVm(VolumeRow beside, String slot, String drive) {
        int id = newId();
        log.accept("by hand: VM %d on %s, with %s %s".formatted(id, beside.node(), slot, drive));
        pve.post("/nodes/" + beside.node() + "/qemu", "vmid", id, "name", "outsider", slot, drive);
        return id;
    }

    private int newContainer(VolumeRow disk) {
        int id = newId();
        log.accept("by hand: container %d on %s, with mp0 %s"
                .formatted(id, disk.node(), disk.volume().id()));
        pve.post(
                "/nodes/" + disk.node() + "/lxc",
                "vmid",
                id,
                "hostname",
                "outsider",
                "ostemplate",
                Life.OS_TEMPLATE,
                "rootfs",
                "ceph:2",
                "mp0",
                disk.volume().id() + ",mp=/lent");
        return id;
    }

    private int newId() {
        return outsiders().mapToInt(VmRow::id).max().orElse(500) + 1;
    }

    private Stream<VmRow> outsiders() {
        return watcher.vmsMadeByHand().stream().filter(vm -> vm.id() < Life.TEMPLATE);
    }

    /** The VMs that a stack has in state. */
    private Stream<VmRow> managed() {
        watcher.look();
        return stacks.stream().flatMap(stack -> watcher.vmsOf(stack).stream().filter(stack::isCurrent));
    }

    private void post(VmRow vm, String below, Object... parameters) {
        log.accept("by hand: VM " + vm.id() + " " + below + " " + Arrays.toString(parameters));
        pve.post(path(vm) + "/" + below, parameters);
    }

    private static String path(VmRow vm) {
        return "/nodes/" + vm.node() + "/" + vm.kind().apiName() + "/" + vm.id();
    }
}
