package dev.pulumiproxmox.e2e.cluster;

import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The runs that the sweep breaks. Each has a guest's program, and for a guest that exists already the edit to make. */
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
    REMOVE_VOLUME(Job.WITH_VOLUME, stack -> stack.remove("spare")),
    CONTAINER_FROM_FILE(
            """
            fileId: shared:vztmpl/debian.tar.zst
            tags: [web]
            pool: lab
            password: {fn::secret: a-password}
            rootDisk: {storage: local-lvm, size: 8G}
            mounts: {mp0: {path: /srv, storage: shared, size: 5G}}
            networks: {net0: {bridge: vmbr0, ipv4: dhcp}}
            """),
    CONTAINER_CLONE(
            """
            node: pve2
            cloneFrom: {vmId: 9001}
            description: A clone
            pool: lab
            cpu: {cores: 2}
            rootDisk: {size: 20G}
            mounts: {mp0: {path: /srv, size: 5G}}
            """),
    CONTAINER_TEMPLATE(
            "{fileId: 'shared:vztmpl/debian.tar.zst', template: true, rootDisk: {storage: local-lvm, size: 2G}}"),
    CONTAINER_UPDATE(
            """
            cloneFrom: {vmId: 9001}
            description: Before
            rebootOnChange: true
            mounts: {mp0: {path: /a, storage: local-lvm, size: 5G}, mp1: {path: /b, storage: local-lvm, size: 6G}}
            networks: {net1: {bridge: vmbr0}}
            """,
            stack -> stack.remove("vm.description")
                    .remove("vm.networks")
                    .remove("vm.mounts.mp1")
                    .set("vm.pool", "lab")
                    .set("vm.tags", List.of("db"))
                    .set("vm.memory.sizeMb", 4096)
                    .set("vm.dnsServers", List.of("192.0.2.53"))
                    .set("vm.rootDisk.size", "20G")
                    .set("vm.mounts.mp0.storage", "shared")
                    .set("vm.mounts.mp2", Values.yaml("{path: /c, size: 7G, storage: local-lvm}"))),
    CONTAINER_MIGRATE(
            "{node: pve1, rebootOnChange: true, cloneFrom: {vmId: 9001}}", stack -> stack.set("vm.node", "pve2")),
    CONTAINER_DESTROY(
            "{cloneFrom: {vmId: 9001}, mounts: {mp0: {path: /a, size: 5G}}}", stack -> stack.program(Map.of()));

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
        return Set.of(CLONE, FROM_IMAGE, CONTAINER_FROM_FILE, CONTAINER_CLONE, CONTAINER_TEMPLATE)
                .contains(this);
    }

    boolean isOfContainer() {
        return name().startsWith("CONTAINER");
    }

    boolean leavesGuestRunning() {
        return !Set.of(DESTROY, CONTAINER_DESTROY, CONTAINER_TEMPLATE).contains(this);
    }
}
