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
 * @param vm the VM as it is, or as it would be born
 * @param unused the volumes that it has detached
 */
record Editor(Program program, Places vm, List<String> unused, Dice dice) {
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
        dice.of(Stream.<List<Runnable>>of(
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

    static Knob general(Dice dice) {
        boolean favourite = dice.oneIn(2);
        return dice.any(Knob.GENERAL.stream()
                        .filter(knob -> knob.isCommon() && (!favourite || FAVOURITES.contains(knob.path()))))
                .orElseThrow();
    }

    private void setGeneral() {
        Knob knob = general(dice);
        if (!knob.isOfSeed()) {
            turn(knob);
        }
    }

    private void turn(Knob knob) {
        program.set(knob.path(), dice.of(knob.choices()).said());
    }

    private void setOption() {
        dice.any(Stream.concat(program.devices().stream(), vm.devices().stream())
                        .filter(this::isFree))
                .flatMap(device -> dice.any(Knob.of(device).stream().filter(Knob::isCommon)))
                .ifPresent(this::turn);
    }

    private boolean isFree(Device device) {
        return !program.removals().contains(device.slot())
                && !program.text("cloudInit.slot").equals(device.slot())
                && program.devices().stream()
                        .noneMatch(other -> other.slot().equals(device.slot()) && !other.equals(device));
    }

    private void addDevice() {
        Device device = dice.of(Device.COMMON);
        if (!isFree(device) || program.has(device.path())) {
            return;
        }
        program.set(device.path(), Values.yaml(device.kind() == Kind.DISK ? "{}" : device.kind().least));
        if (device.kind() == Kind.DISK && !vm.has(device)) {
            fill(device.path());
        } else if (dice.oneIn(2)) {
            dice.any(Knob.of(device).stream().filter(Knob::isCommon)).ifPresent(this::turn);
        }
    }

    private void fill(String disk) {
        String volume = dice.any(unused.stream()).orElse(Lab.FOREIGN_VOLUME);
        if (dice.oneIn(unused.isEmpty() ? 8 : 2) && !program.toString().contains(volume)) {
            program.set(disk + ".volume", volume);
            return;
        }
        boolean image = dice.oneIn(5);
        if (image) {
            program.set(disk + ".fileId", Lab.IMAGE);
        }
        if (!image || dice.oneIn(2)) {
            program.set(disk + ".size", dice.of("4G", "4096M", "8"));
        }
        if (dice.oneIn(2)) {
            program.set(disk + ".storage", dice.of(Lab.DISK_STORAGES));
        }
    }

    private void changeVolume() {
        dice.any(Stream.concat(program.devices().stream(), vm.devices().stream())
                        .filter(device ->
                                device.hasVolume() && isFree(device) && !program.has(device.path() + ".volume")))
                .ifPresent(device -> {
                    if (device.kind() == Kind.DISK && dice.oneIn(2)) {
                        program.set(device.path() + ".size", dice.of("4G", "10G", "10240M", "12", "12.5G", "20G"));
                    } else {
                        program.set(device.path() + ".storage", dice.of(Lab.DISK_STORAGES));
                    }
                });
    }

    private void dropSomething() {
        Stream<String> ofVolumes = program.devices().stream()
                .flatMap(device -> Stream.of(device.path() + ".size", device.path() + ".storage"));
        Stream<String> others =
                Stream.of("cloudInit", "cloudInit", "started", "node", "vmId", "removeDevices", "cloneFrom");
        Stream<String> settings = program.wishes().keySet().stream()
                .filter(knob -> knob.isCommon() && !knob.path().startsWith("cloudInit.networks"))
                .map(Knob::path);
        dice.any(Stream.of(settings, ofVolumes, others).flatMap(paths -> paths).filter(program::has))
                .ifPresent(program::remove);
    }

    private void dropDevice() {
        dice.any(program.devices().stream()).ifPresent(device -> program.remove(device.path()));
    }

    private void respell() {
        dice.any(program.wishes().entrySet().stream()).ifPresent(wish -> {
            JsonNode now = program.at(wish.getKey().path());
            dice.any(wish.getKey().choices().stream()
                            .filter(choice -> choice.live().equals(wish.getValue())
                                    && !choice.said().equals(now)))
                    .ifPresent(choice -> program.set(wish.getKey().path(), choice.said()));
        });
    }

    private void declareSeed() {
        String delivery = dice.of("", "cdrom", "disk", "disk", "builtin", "builtin", "file");
        program.set("cloudInit", delivery.equals("file") ? Map.of("fileId", Lab.OWN_SEED) : Map.of("user", "alice"));
        if (!delivery.isEmpty() && !delivery.equals("file")) {
            program.set("cloudInit.delivery", delivery);
        }
        if (dice.oneIn(3) && !delivery.equals("file")) {
            boolean iso = delivery.equals("cdrom") || (delivery.isEmpty() && dice.oneIn(2));
            program.set("cloudInit.storage", iso ? dice.of("local", "shared") : dice.of(Lab.DISK_STORAGES));
        }
        String slot = dice.of("ide2", "scsi1", "sata1");
        if (dice.oneIn(5) && isFree(Kind.CDROM.in(slot)) && !program.has("cdroms." + slot)) {
            program.set("cloudInit.slot", slot);
        }
        editSeed();
    }

    private void editSeed() {
        if (!program.has("cloudInit") || program.has("cloudInit.fileId")) {
            return;
        }
        if (dice.oneIn(8) && !program.text("cloudInit.delivery").equals("builtin")) {
            program.set("cloudInit.installGuestAgent", true);
            // The VM may have no card to get an address on.
            program.set("waitFor", "running");
        } else {
            dice.any(Knob.GENERAL.stream().filter(knob -> knob.isOfSeed() && knob.isCommon()))
                    .ifPresent(this::turn);
        }
    }

    private void setPower() {
        program.set(dice.of("started", "started", "rebootOnChange"), !dice.oneIn(3));
    }

    private void setNode() {
        program.set("node", dice.of(Lab.NODES));
    }

    private void removeDevice() {
        dice.any(Stream.concat(vm.devices().stream(), Stream.of(Kind.CDROM.in("ide2")))
                        .filter(device -> isFree(device) && !program.has(device.path())))
                .ifPresent(device ->
                        program.properties().withArrayProperty("removeDevices").add(device.slot()));
    }

    private void ignore() {
        if (program.ignored().isEmpty() || dice.oneIn(2)) {
            program.ignored().add(dice.of(IGNORABLE));
        } else {
            program.ignored().clear();
        }
    }

    private void rarely() {
        switch (dice.of("vmId", "vmId", "template", "source")) {
            case "vmId" -> program.set("vmId", dice.of(List.of(100, 101, 300)));
            case "template" -> program.set("template", !dice.oneIn(3));
            default -> program.set("cloneFrom", Map.of("vmId", Lab.TEMPLATE));
        }
    }
}
