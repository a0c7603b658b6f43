package dev.pulumiproxmox.e2e.lives;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.vm.model.RandomChoices;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.vm.Inventory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes one random edit to a stack's program. Some ask for what must be refused. */
record ProgramEditor(
        ManagedStack stack,
        Inventory cluster,
        Sources sources,
        Secrets secrets,
        RandomChoices random,
        boolean withContainers) {
    private static final String VM = ManagedStack.VM;
    private static final String CONTAINER = ManagedStack.CONTAINER;
    private static final String IMAGE = ManagedStack.IMAGE;
    private static final String SEED = ManagedStack.SEED;
    private static final String VOLUME = ManagedStack.VOLUME;

    void add() {
        if (withContainers && !random.oneIn(3)) {
            new ContainerEditor(this, stack, random).add();
            return;
        }
        random.<Runnable>of(List.of(
                        this::addVm,
                        this::addVm,
                        this::addVm,
                        this::addVm,
                        this::addImage,
                        this::addImage,
                        this::addSeed,
                        this::addVolume,
                        this::addTemplate))
                .run();
    }

    void edit() {
        String resource =
                random.any(stack.declared(VM, CONTAINER, IMAGE, SEED, VOLUME)).orElse(null);
        if (resource == null) {
            add();
        } else if (random.oneIn(8)) {
            remove(resource);
        } else if (random.oneIn(12)) {
            rename(resource);
        } else if (resource.startsWith("volume")) {
            editVolume(resource);
        } else if (random.oneIn(12)) {
            stack.replace.add(resource);
        } else if (resource.startsWith("vm")) {
            editVm(resource);
        } else if (resource.startsWith("ct")) {
            new ContainerEditor(this, stack, random).edit(resource);
        } else if (resource.matches("(template|base)\\d+")) {
            random.<Consumer<String>>of(List.of(this::describe, this::setVmId)).accept(resource);
        } else if (resource.startsWith("seed")) {
            editSeed(resource);
        } else {
            editImage(resource);
        }
    }

    private void addVm() {
        String vm = newVm("vm");
        Optional<String> template = some("template");
        if (random.oneIn(3) || (template.isPresent() && random.oneIn(2))) {
            set(
                    vm + ".cloneFrom.vmId",
                    template.<Object>map(name -> "${" + name + ".vmId}").orElse(Life.TEMPLATE));
            set(vm + ".cloneFrom.full", !random.oneIn(3));
        } else {
            addRootDisk(vm);
        }
        if (random.oneIn(2)) {
            setSeed(vm);
        }
        if (random.oneIn(3)) {
            set(vm + ".disks.scsi1", Map.of("size", "1G", "storage", "ceph"));
        }
        if (random.oneIn(3)) {
            editVm(vm);
        }
    }

    private void addTemplate() {
        String template = newVm("template");
        set(template + ".template", true);
        addRootDisk(template);
        describe(template);
    }

    private String newVm(String prefix) {
        return newGuest(prefix, "VirtualMachine", "name");
    }

    String newGuest(String prefix, String type, String nameProperty) {
        String name = stack.newName(prefix);
        stack.engine
                .resource(name, type, nameProperty + ": " + name)
                .option(name, "customTimeouts", Map.of("create", "60s", "update", "60s", "delete", "60s"));
        return name;
    }

    private void addRootDisk(String vm) {
        set(vm + ".disks.scsi0", Map.of("size", "2G", "storage", random.of("local-lvm", "ceph")));
        set(vm + ".networks.net0", Map.of());
        some("image").ifPresent(image -> set(vm + ".disks.scsi0.fileId", "${" + image + ".fileId}"));
    }

    private void addImage() {
        String image = stack.newName(random.of("image", "iso"));
        stack.engine.resource(image, "Image", "storage: " + random.of("local", "shared"));
        setSource(image);
        if (image.startsWith("image") && random.oneIn(4)) {
            set(image + ".fileName", stack.label + "-" + image + ".raw");
        }
        if (image.startsWith("iso")) {
            some("vm").ifPresent(vm -> set(vm + ".cdroms.ide0.fileId", "${" + image + ".fileId}"));
        }
    }

    private void addSeed() {
        String seed = stack.newName("seed");
        stack.engine.resource(seed, "CloudInitDisk", "{user: ops, storage: " + random.of("local", "shared") + "}");
        some("vm").ifPresent(vm -> set(vm + ".cloudInit", Map.of("fileId", "${" + seed + ".fileId}")));
    }

    private void addVolume() {
        String volume = stack.newName("volume");
        stack.engine.resource(volume, "Volume", "{size: 3, storage: " + random.of("ceph", "shared") + "}");
        attach(volume);
    }

    private void editVolume(String volume) {
        if (random.oneIn(2)) {
            set(volume + ".size", at(volume + ".size").asInt() + 1);
        } else {
            stack.declared(VM)
                    .filter(vm -> at(vm + ".disks.scsi3").toString().contains("${" + volume + "."))
                    .findFirst()
                    .ifPresentOrElse(vm -> unset(vm + ".disks.scsi3"), () -> attach(volume));
        }
    }

    private void attach(String volume) {
        some("vm").ifPresent(vm -> set(vm + ".disks.scsi3.volume", "${" + volume + ".volumeId}"));
    }

    private void editImage(String image) {
        if (random.oneIn(4)) {
            set(image + ".storage", random.of("local", "shared"));
        } else {
            setSource(image);
        }
    }

    void setSource(String image) {
        String name = random.of("a", "b")
                + Map.of("iso", ".iso", "image", ".raw", "os", ".tar").get(image.replaceAll("\\d", ""));
        unset(image + ".url");
        unset(image + ".source");
        switch (random.of("file", "file", "file", "url", "url", "secret")) {
            case "file" -> set(image + ".source", Map.of("fn::fileAsset", sources.path(name)));
            case "url" -> set(image + ".url", sources.url(name));
            default -> set(image + ".url", Stack.secret(sources.url(name) + "?key=" + secrets.next()));
        }
    }

    private void editSeed(String seed) {
        switch (random.of("packages", "packages", "password", "storage")) {
            case "packages" -> set(seed + ".packages", List.of(random.of("git", "vim")));
            case "password" -> set(seed + ".password", password());
            default -> set(seed + ".storage", random.of("local", "shared"));
        }
    }

    private void editVm(String vm) {
        random.<Consumer<String>>of(List.of(
                        this::setSeed,
                        this::editOwnSeed,
                        this::editOwnSeed,
                        this::toggleDataDisk,
                        this::toggleDataDisk,
                        this::borrow,
                        this::borrow,
                        this::borrow,
                        this::toggleCdrom,
                        this::describe,
                        this::setSerial,
                        this::setPower,
                        this::setNode,
                        this::setVmId,
                        this::rebuild,
                        this::setAddress,
                        this::moveRootDisk))
                .accept(vm);
    }

    private void setSeed(String vm) {
        Optional<String> shared = some("seed");
        switch (random.of("default", "cdrom", "cdrom", "cdrom", "builtin", "shared", "none")) {
            case "default" -> set(vm + ".cloudInit", Map.of("user", "ops"));
            case "cdrom" ->
                set(
                        vm + ".cloudInit",
                        Map.of("user", "ops", "delivery", "cdrom", "storage", random.of("local", "shared")));
            case "builtin" -> set(vm + ".cloudInit", Map.of("user", "ops", "delivery", "builtin"));
            case "shared" ->
                shared.ifPresent(seed -> set(vm + ".cloudInit", Map.of("fileId", "${" + seed + ".fileId}")));
            default -> unset(vm + ".cloudInit");
        }
    }

    private void editOwnSeed(String vm) {
        if (!has(vm + ".cloudInit.user")) {
            setSeed(vm);
        } else if (random.oneIn(2)) {
            set(vm + ".cloudInit.password", password());
        } else {
            set(vm + ".cloudInit.dnsServers", List.of(random.of("192.0.2.1", "192.0.2.2")));
        }
    }

    /** Most are hashed already, because hashing one costs more than the rest of a run. */
    private Object password() {
        return Stack.secret(
                random.oneIn(5) ? secrets.next() : "$6$salt$" + secrets.next().repeat(2));
    }

    /** A static address makes a replacement delete the old VM first. */
    private void setAddress(String vm) {
        if (has(vm + ".cloudInit.user")) {
            set(vm + ".cloudInit.networks.net0.ipv4", "192.0.2.1" + vm.replaceAll("\\D", "") + "/24");
        }
    }

    private void toggleDataDisk(String vm) {
        if (!unset(vm + ".disks.scsi1")) {
            set(vm + ".disks.scsi1", Map.of("size", "1G", "storage", "ceph"));
        }
    }

    private void moveRootDisk(String vm) {
        set(vm + ".disks.scsi0.storage", random.of("local-lvm", "ceph"));
    }

    /** Attaches a data disk of any VM in the cluster, whether that VM has it attached or not. */
    private void borrow(String vm) {
        if (has(vm + ".disks.scsi2") && random.oneIn(2)) {
            unset(vm + ".disks.scsi2");
            return;
        }
        dataDiskOfAnother(vm).ifPresent(volume -> {
            set(vm + ".disks.scsi2", Map.of("volume", volume));
            switch (random.of("multiAttach", "stopped", "plain", "plain")) {
                case "multiAttach" -> set(vm + ".disks.scsi2.multiAttach", true);
                case "stopped" -> set(vm + ".started", false);
                default -> {}
            }
        });
    }

    Optional<String> dataDiskOfAnother(String vm) {
        String name = stack.declaredName(vm);
        Stream<String> volumes = cluster.guests().stream()
                .filter(owner -> !name.equals(ManagedStack.nameOf(owner)))
                .flatMap(owner -> owner.uses().stream())
                .flatMap(use -> use.volume().stream())
                .filter(volume -> volume.size() == Watcher.GIBIBYTE)
                .map(Volume::id)
                .distinct();
        return random.any(volumes);
    }

    private void toggleCdrom(String vm) {
        if (!unset(vm + ".cdroms")) {
            some("iso").ifPresent(iso -> set(vm + ".cdroms.ide0.fileId", "${" + iso + ".fileId}"));
        }
    }

    void describe(String vm) {
        setText(vm + ".description");
    }

    private void setSerial(String vm) {
        setText(vm + ".smbios.serial");
    }

    private void setText(String path) {
        switch (random.of("secret", "secret", "plain", "none")) {
            case "secret" -> set(path, Stack.secret(secrets.next()));
            case "plain" -> set(path, random.of("one", "two"));
            default -> unset(path);
        }
    }

    void setPower(String vm) {
        set(vm + random.of(".started", ".started", ".rebootOnChange"), !random.oneIn(3));
    }

    void setNode(String vm) {
        set(vm + ".node", random.of(Life.NODES));
    }

    void setVmId(String vm) {
        if (random.oneIn(5)) {
            unset(vm + ".vmId");
        } else {
            set(vm + ".vmId", random.oneIn(8) ? Life.LENDER : 300 + random.of(List.of(0, 1, 2, 3, 4, 5)));
        }
    }

    void rebuild(String vm) {
        if (random.oneIn(3)) {
            stack.engine.option(vm, "deleteBeforeReplace", true);
        }
        if (random.oneIn(3)) {
            stack.replace.add(vm);
        } else {
            stack.engine.option(vm, "replaceOnChanges", List.of("tags"));
            set(vm + ".tags", List.of(random.of("blue", "green")));
        }
    }

    /** The accepted program gets the new name too: going back to it must not undo the alias. */
    private void rename(String resource) {
        String newName = stack.newName(resource.replaceAll("\\d", ""));
        JsonNode edited = stack.engine.rename(resource, newName).program();
        if (stack.accepted.path("resources").has(resource)) {
            stack.accepted = stack.engine
                    .program(stack.accepted)
                    .rename(resource, newName)
                    .program()
                    .deepCopy();
        }
        stack.engine.program(edited);
        stack.replace.remove(resource);
    }

    private void remove(String resource) {
        stack.engine.remove(resource);
        stack.volumeData.remove(resource);
        stack.replace.remove(resource);
        stack.declared(CONTAINER).toList().forEach(container -> new ContainerEditor(this, stack, random)
                .forget(container, resource));
        for (String vm : stack.declared(VM).toList()) {
            for (String user : List.of("cdroms", "cloudInit", "disks.scsi0.fileId", "disks.scsi3", "cloneFrom")) {
                if (at(vm + "." + user).toString().contains("${" + resource + ".")) {
                    unset(vm + "." + user);
                    if (user.equals("cloneFrom")) {
                        set(vm + ".cloneFrom.vmId", Life.TEMPLATE);
                    }
                }
            }
        }
    }

    Optional<String> some(String prefix) {
        return random.any(stack.declared(VM, CONTAINER, IMAGE, SEED, VOLUME).filter(name -> name.startsWith(prefix)));
    }

    JsonNode at(String path) {
        int dot = path.indexOf('.');
        return stack.properties(path.substring(0, dot)).at(path.substring(dot).replace('.', '/'));
    }

    boolean has(String path) {
        return !at(path).isMissingNode();
    }

    void set(String path, Object value) {
        stack.engine.set(path, value);
    }

    boolean unset(String path) {
        boolean had = has(path);
        if (had) {
            stack.engine.remove(path);
        }
        return had;
    }
}
