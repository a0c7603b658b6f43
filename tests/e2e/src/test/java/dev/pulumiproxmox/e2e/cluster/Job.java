package dev.pulumiproxmox.e2e.cluster;

import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The runs that the sweep breaks. Each has a VM's program, and for a VM that exists already the edit to make. */
enum Job {
    CLONE(
            """
            node: pve2
            cloneFrom: {vmId: 9000}
            description: A clone
            pool: lab
            cpu: {cores: 2}
            disks: {scsi0: {size: 20G}, scsi1: {size: 5G}}
            cloudInit: {user: ops, storage: local}
            """),
    FROM_IMAGE(
            """
            tags: [web]
            disks: {scsi0: {storage: local-lvm, fileId: "shared:import/base.raw", size: 8G}}
            networks: {net0: {bridge: vmbr0}}
            cloudInit: {user: ops, delivery: disk}
            """),
    UPDATE(
            """
            cloneFrom: {vmId: 9000}
            description: Before
            rebootOnChange: true
            disks: {scsi1: {size: 5G}, scsi2: {size: 6G}}
            networks: {net1: {bridge: vmbr0}}
            """,
            stack -> stack.remove("vm.description")
                    .remove("vm.networks")
                    .remove("vm.disks.scsi2")
                    .set("vm.pool", "lab")
                    .set("vm.tags", List.of("db"))
                    .set("vm.memory.sizeMb", 4096)
                    .set("vm.disks.scsi0.size", "20G")
                    .set("vm.disks.scsi1.storage", "shared")
                    .set("vm.disks.scsi3", Values.yaml("{size: 7G, storage: local-lvm}"))),
    SWAP_CDROM(
            "{cloneFrom: {vmId: 9000}, cloudInit: {user: ops, storage: local}}",
            stack -> stack.set("vm.cloudInit.packages", List.of("git"))),
    SWAP_DISK(
            "{cloneFrom: {vmId: 9000}, cloudInit: {user: ops, delivery: disk}}",
            stack -> stack.set("vm.cloudInit.packages", List.of("git"))),
    MIGRATE(
            "{node: pve1, cloneFrom: {vmId: 9000}, cloudInit: {user: ops, storage: local}}",
            stack -> stack.set("vm.node", "pve2")),
    DESTROY("{cloneFrom: {vmId: 9000}, cloudInit: {user: ops, storage: local}}", stack -> stack.program(Map.of())),
    ADD_VOLUME("{node: pve1, disks: {scsi0: {storage: local-lvm, size: 1G}}}", stack -> stack.resource(
                    "data", "Volume", "{storage: shared, size: 1G}")
            .set("vm.disks.scsi1.volume", "${data.volumeId}")),
    GROW_VOLUMES(Job.WITH_VOLUME, stack -> stack.set("data.size", "2G").set("spare.size", "2049M")),
    REMOVE_VOLUME(Job.WITH_VOLUME, stack -> stack.remove("spare"));

    /** The program of such a VM has two Volumes: {@code data}, and {@code spare}, which no VM holds. */
    static final String WITH_VOLUME =
            "disks: {scsi0: {storage: local-lvm, size: 1G}, scsi1: {volume: '${data.volumeId}'}}";

    final String properties;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a lambda that captures nothing.
    final Consumer<Stack> edit;

    Job(String properties) {
        this(properties, stack -> {});
    }

    Job(String properties, Consumer<Stack> edit) {
        this.properties = properties;
        this.edit = edit;
    }

    boolean isCreate() {
        return this == CLONE || this == FROM_IMAGE;
    }
}
