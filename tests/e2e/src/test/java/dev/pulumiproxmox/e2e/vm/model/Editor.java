package dev.pulumiproxmox.e2e.vm.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.e2e.vm.model.Device.Kind;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes one random edit to a program. Most are valid, and some ask for what must be refused.
 *
 * @param vm the VM as it is, or as it would be created
 * @param unused the volumes that it has detached
 */
record Editor(Program program, FlatConfig vm, List<String> unused, RandomChoices random) {
    private static final List<String> IGNORABLE = List.of(
            "tags",
            "description",
            "pool",
            "cpu",
            "cpu.cores",
            "memory.sizeMb",
            "protection",
            "bootOrder",
            "started",
            "node",
            "networks",
            "networks.net0.vlan",
            "disks",
            "disks.scsi0.size",
            "disks.scsi0.storage",
            "cdroms",
            "cloudInit");

    /** The settings that interact with others most. */
    private static final List<String> FAVOURITES = List.of(
            "protection",
            "pool",
            "bootOrder",
            "hotplug",
            "osType",
            "machine",
            "name",
            "tags",
            "description",
            "cpu.cores",
            "memory.sizeMb",
            "scsiController",
            "agent.enabled");

    void edit() {
        random.of(Stream.<List<Runnable>>of(
                                Collections.nCopies(6, this::setGeneral),
                                Collections.nCopies(5, this::setOption),
                                Collections.nCopies(5, this::addDevice),
                                Collections.nCopies(4, this::dropSomething),
                                Collections.nCopies(3, this::dropDevice),
                                Collections.nCopies(3, this::changeVolume),
                                Collections.nCopies(3, this::declareSeed),
                                Collections.nCopies(2, this::respell),
                                Collections.nCopies(2, this::setPower),
                                Collections.nCopies(2, this::setNode),
                                List.of(this::editSeed, this::removeDevice, this::ignore, this::rarely))
                        .flatMap(List::stream)
                        .toList())
                .run();
    }

    static SettingRow general(RandomChoices random) {
        boolean favourite = random.oneIn(2);
        return random.any(SettingRow.GENERAL.stream()
                        .filter(setting -> setting.isCommon() && (!favourite || FAVOURITES.contains(setting.path()))))
                .orElseThrow();
    }

    private void setGeneral() {
        SettingRow setting = general(random);
        if (!setting.isOfSeed()) {
            turn(setting);
        }
    }

    private void turn(SettingRow setting) {
        program.set(setting.path(), random.of(setting.choices()).said());
    }

    private void setOption() {
        random.any(Stream.concat(program.devices().stream(), vm.devices().stream())
                        .filter(this::isFree))
                .flatMap(device -> random.any(SettingRow.of(device).stream().filter(SettingRow::isCommon)))
                .ifPresent(this::turn);
    }

    private boolean isFree(Device device) {
        return !program.removals().contains(device.slot())
                && !program.text("cloudInit.slot").equals(device.slot())
                && program.devices().stream()
                        .noneMatch(other -> other.slot().equals(device.slot()) && !other.equals(device));
    }

    private void addDevice() {
        Device device = random.of(Device.COMMON);
        if (!isFree(device) || program.has(device.path())) {
            return;
        }
        program.set(device.path(), Values.yaml(device.kind() == Kind.DISK ? "{}" : device.kind().least));
        if (device.kind() == Kind.DISK && !vm.has(device)) {
            fill(device.path());
        } else if (random.oneIn(2)) {
            random.any(SettingRow.of(device).stream().filter(SettingRow::isCommon))
                    .ifPresent(this::turn);
        }
    }

    private void fill(String disk) {
        String volume = random.any(unused.stream()).orElse(SequenceCluster.FOREIGN_VOLUME);
        if (random.oneIn(unused.isEmpty() ? 8 : 2) && !program.toString().contains(volume)) {
            program.set(disk + ".volume", volume);
            return;
        }
        boolean image = random.oneIn(5);
        if (image) {
            program.set(disk + ".fileId", SequenceCluster.IMAGE);
        }
        if (!image || random.oneIn(2)) {
            program.set(disk + ".size", random.of("4G", "4096M", "8"));
        }
        if (random.oneIn(2)) {
            program.set(disk + ".storage", random.of(SequenceCluster.DISK_STORAGES));
        }
    }

    private void changeVolume() {
        random.any(Stream.concat(program.devices().stream(), vm.devices().stream())
                        .filter(device ->
                                device.hasVolume() && isFree(device) && !program.has(device.path() + ".volume")))
                .ifPresent(device -> {
                    if (device.kind() == Kind.DISK && random.oneIn(2)) {
                        program.set(device.path() + ".size", random.of("4G", "10G", "10240M", "12", "12.5G", "20G"));
                    } else {
                        program.set(device.path() + ".storage", random.of(SequenceCluster.DISK_STORAGES));
                    }
                });
    }

    private void dropSomething() {
        Stream<String> ofVolumes = program.devices().stream()
                .flatMap(device -> Stream.of(device.path() + ".size", device.path() + ".storage"));
        Stream<String> others =
                Stream.of("cloudInit", "cloudInit", "started", "node", "vmId", "removeDevices", "cloneFrom");
        Stream<String> settings = program.declaredValues().keySet().stream()
                .filter(setting -> setting.isCommon() && !setting.path().startsWith("cloudInit.networks"))
                .map(SettingRow::path);
        random.any(Stream.of(settings, ofVolumes, others)
                        .flatMap(paths -> paths)
                        .filter(program::has))
                .ifPresent(program::remove);
    }

    private void dropDevice() {
        random.any(program.devices().stream()).ifPresent(device -> program.remove(device.path()));
    }

    private void respell() {
        random.any(program.declaredValues().entrySet().stream()).ifPresent(declaredValue -> {
            JsonNode now = program.at(declaredValue.getKey().path());
            random.any(declaredValue.getKey().choices().stream()
                            .filter(choice -> choice.live().equals(declaredValue.getValue())
                                    && !choice.said().equals(now)))
                    .ifPresent(choice -> program.set(declaredValue.getKey().path(), choice.said()));
        });
    }

    private void declareSeed() {
        String delivery = random.of("", "cdrom", "disk", "disk", "builtin", "builtin", "file");
        program.set(
                "cloudInit",
                delivery.equals("file") ? Map.of("fileId", SequenceCluster.OWN_SEED) : Map.of("user", "alice"));
        if (!delivery.isEmpty() && !delivery.equals("file")) {
            program.set("cloudInit.delivery", delivery);
        }
        if (random.oneIn(3) && !delivery.equals("file")) {
            boolean iso = delivery.equals("cdrom") || (delivery.isEmpty() && random.oneIn(2));
            program.set(
                    "cloudInit.storage", iso ? random.of("local", "shared") : random.of(SequenceCluster.DISK_STORAGES));
        }
        String slot = random.of("ide2", "scsi1", "sata1");
        if (random.oneIn(5) && isFree(Kind.CDROM.in(slot)) && !program.has("cdroms." + slot)) {
            program.set("cloudInit.slot", slot);
        }
        editSeed();
    }

    private void editSeed() {
        if (!program.has("cloudInit") || program.has("cloudInit.fileId")) {
            return;
        }
        if (random.oneIn(8) && !program.text("cloudInit.delivery").equals("builtin")) {
            program.set("cloudInit.installGuestAgent", true);
            // The VM may have no card to get an address on.
            program.set("waitFor", "running");
        } else {
            random.any(SettingRow.GENERAL.stream().filter(setting -> setting.isOfSeed() && setting.isCommon()))
                    .ifPresent(this::turn);
        }
    }

    private void setPower() {
        program.set(random.of("started", "started", "rebootOnChange"), !random.oneIn(3));
    }

    private void setNode() {
        program.set("node", random.of(SequenceCluster.NODES));
    }

    private void removeDevice() {
        random.any(Stream.concat(vm.devices().stream(), Stream.of(Kind.CDROM.in("ide2")))
                        .filter(device -> isFree(device) && !program.has(device.path())))
                .ifPresent(device ->
                        program.properties().withArrayProperty("removeDevices").add(device.slot()));
    }

    private void ignore() {
        if (program.ignored().isEmpty() || random.oneIn(2)) {
            program.ignored().add(random.of(IGNORABLE));
        } else {
            program.ignored().clear();
        }
    }

    private void rarely() {
        switch (random.of("vmId", "vmId", "template", "source")) {
            case "vmId" -> program.set("vmId", random.of(List.of(100, 101, 300)));
            case "template" -> program.set("template", !random.oneIn(3));
            default -> program.set("cloneFrom", Map.of("vmId", SequenceCluster.TEMPLATE));
        }
    }
}
