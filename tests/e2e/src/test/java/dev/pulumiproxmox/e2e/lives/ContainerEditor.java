package dev.pulumiproxmox.e2e.lives;

import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.vm.model.RandomChoices;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The edits of a program that concern containers: {@code ctN}, their templates {@code baseN}, and OS templates {@code osN}. */
record ContainerEditor(ProgramEditor program, ManagedStack stack, RandomChoices random) {
    void add() {
        random.<Runnable>of(List.of(
                        this::addContainer,
                        this::addContainer,
                        this::addContainer,
                        this::addContainer,
                        this::addTemplate,
                        this::addOsTemplate))
                .run();
    }

    void edit(String container) {
        random.<Consumer<String>>of(List.of(
                        this::toggleDataMount,
                        this::toggleDataMount,
                        this::growOrMoveMount,
                        this::growOrMoveMount,
                        this::borrow,
                        this::borrow,
                        this::setSetting,
                        this::setSetting,
                        this::setPassword,
                        this::setAddress,
                        this::moveRootDisk,
                        program::describe,
                        program::setPower,
                        program::setNode,
                        program::setVmId,
                        program::rebuild))
                .accept(container);
    }

    /** Points a container away from a resource that has left the program. */
    void forget(String container, String resource) {
        Map.of(".fileId", Life.OS_TEMPLATE, ".cloneFrom.vmId", Life.CONTAINER_TEMPLATE)
                .forEach((property, standIn) -> {
                    if (program.at(container + property).asText().contains("${" + resource + ".")) {
                        program.set(container + property, standIn);
                    }
                });
    }

    private void addContainer() {
        String container = program.newGuest("ct", "Container", "hostname");
        Optional<String> template = program.some("base");
        if (random.oneIn(3) || (template.isPresent() && random.oneIn(2))) {
            program.set(
                    container + ".cloneFrom.vmId",
                    template.<Object>map(name -> "${" + name + ".vmId}").orElse(Life.CONTAINER_TEMPLATE));
            program.set(container + ".cloneFrom.full", !random.oneIn(3));
        } else {
            addRootDisk(container);
            if (random.oneIn(3)) {
                setPassword(container);
            }
        }
        if (random.oneIn(2)) {
            program.set(container + ".rebootOnChange", true);
        }
        if (random.oneIn(2)) {
            toggleDataMount(container);
        }
        if (random.oneIn(2)) {
            edit(container);
        }
    }

    private void addTemplate() {
        String template = program.newGuest("base", "Container", "hostname");
        program.set(template + ".template", true);
        addRootDisk(template);
        program.describe(template);
    }

    private void addOsTemplate() {
        String image = stack.newName("os");
        stack.engine.resource(image, "Image", "{contentType: vztmpl, storage: " + random.of("local", "shared") + "}");
        program.setSource(image);
    }

    private void addRootDisk(String container) {
        program.set(
                container + ".fileId",
                program.some("os").map(image -> "${" + image + ".fileId}").orElse(Life.OS_TEMPLATE));
        program.set(container + ".rootDisk", Map.of("size", "2G", "storage", random.of("local-lvm", "ceph")));
        if (!random.oneIn(4)) {
            program.set(container + ".networks.net0", Map.of("ipv4", "dhcp"));
        }
    }

    /** The only volumes of 1 GiB are those that others may borrow. */
    private void toggleDataMount(String container) {
        if (!program.unset(container + ".mounts.mp0")) {
            program.set(container + ".mounts.mp0", Map.of("path", "/data", "size", "1G", "storage", "ceph"));
        }
    }

    private void growOrMoveMount(String container) {
        String mount = container + ".mounts.mp1";
        if (!program.has(mount)) {
            program.set(mount, Map.of("path", "/srv", "size", 3, "storage", random.of("local-lvm", "ceph")));
            return;
        }
        switch (random.of("grow", "move", "path")) {
            case "grow" ->
                program.set(mount + ".size", program.at(mount + ".size").asInt() + 1);
            case "move" -> program.set(mount + ".storage", random.of("local-lvm", "ceph", "shared"));
            default -> program.set(mount + ".path", random.of("/srv", "/var/lib"));
        }
    }

    private void moveRootDisk(String container) {
        program.set(container + ".rootDisk.storage", random.of("local-lvm", "ceph"));
    }

    /** Mounts a data volume of any guest in the cluster, whether that guest has it attached or not. */
    private void borrow(String container) {
        if (program.has(container + ".mounts.mp2") && random.oneIn(2)) {
            program.unset(container + ".mounts.mp2");
            return;
        }
        program.dataDiskOfAnother(container).ifPresent(volume -> {
            program.set(container + ".mounts.mp2", Map.of("path", "/borrowed", "volume", volume));
            if (random.oneIn(3)) {
                program.set(container + ".started", false);
            }
        });
    }

    /** A running container takes its host name and memory at once. The others wait for a restart. */
    private void setSetting(String container) {
        switch (random.of("hostname", "memory", "dns", "nesting")) {
            case "hostname" ->
                program.set(
                        container + ".hostname", stack.declaredName(container) + random.of("", ".a.test", ".b.test"));
            case "memory" -> toggle(container + ".memory", Map.of("sizeMb", random.of(List.of(256, 1024))));
            case "dns" -> toggle(container + ".dnsServers", List.of(random.of("192.0.2.1", "192.0.2.2")));
            default -> toggle(container + ".features", Map.of("nesting", true));
        }
    }

    private void toggle(String path, Object value) {
        if (random.oneIn(2) || !program.unset(path)) {
            program.set(path, value);
        }
    }

    /** Proxmox takes a password only for a container that it makes from an OS template. */
    private void setPassword(String container) {
        if (program.has(container + ".fileId")) {
            program.set(container + ".password", Stack.secret(program.secrets().next()));
        }
    }

    /** A static address makes a replacement delete the old container first. */
    private void setAddress(String container) {
        program.set(container + ".networks.net0.ipv4", "192.0.2.1" + container.replaceAll("\\D", "") + "/24");
    }
}
