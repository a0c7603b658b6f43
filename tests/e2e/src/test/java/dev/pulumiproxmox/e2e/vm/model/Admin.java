package dev.pulumiproxmox.e2e.vm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.e2e.vm.model.Device.Kind;
import dev.pulumiproxmox.simulator.ApiClient;
import dev.pulumiproxmox.simulator.core.ApiError;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes one random change to a VM behind the provider's back. Proxmox may refuse it. */
record Admin(ApiClient api, Sight vm, Dice dice, Consumer<String> log) {
    /** Changes that also suit a VM before it becomes a template. */
    void shape() {
        choose(Stream.of(
                Collections.nCopies(3, this::setGeneral),
                Collections.nCopies(3, this::setOption),
                Collections.nCopies(3, this::addDevice),
                List.of(this::addBuiltinSeed)));
    }

    void meddle() {
        choose(Stream.of(
                Collections.nCopies(7, this::shape),
                Collections.nCopies(2, this::switchPower),
                Collections.nCopies(2, this::removeDevice),
                List.of(this::unset, this::grow, this::move, this::migrate, this::deleteSeed)));
    }

    private void choose(Stream<List<Runnable>> changes) {
        try {
            dice.of(changes.flatMap(List::stream).toList()).run();
        } catch (ApiError refused) {
            log.accept("  which Proxmox refuses: " + refused.getMessage());
        }
    }

    private void setGeneral() {
        Knob knob = Editor.general(dice);
        turn(knob, dice.of(knob.choices()).live());
    }

    private void setOption() {
        dice.any(vm.places.devices().stream())
                .flatMap(device ->
                        dice.any(Knob.of(device).stream().filter(knob -> knob.isCommon() && !knob.is("fixed"))))
                .ifPresent(knob -> turn(knob, dice.of(knob.choices()).live()));
    }

    private void unset() {
        dice.any(Stream.concat(
                                Knob.GENERAL.stream(),
                                vm.places.devices().stream().flatMap(device -> Knob.of(device).stream()))
                        .filter(knob -> knob.isCommon() && !knob.is("born") && !knob.is("kept") && !knob.is("fixed"))
                        .filter(knob -> !vm.places.get(knob.place()).isEmpty()))
                .ifPresent(knob -> turn(knob, ""));
    }

    private void turn(Knob knob, String live) {
        String key = knob.key();
        if (key.equals("pool")) {
            String pool = live.isEmpty() ? vm.places.get(key) : live;
            log.accept("by hand: pool " + live);
            api.put("/pools", "poolid", pool, "vms", vm.id, live.isEmpty() ? "delete" : "allow-move", 1);
            return;
        }
        Map<String, String> options = Options.parse(key, vm.config.getOrDefault(key, ""));
        String text =
                switch (key) {
                    case "sshkeys" -> URLEncoder.encode(live, UTF_8).replace("+", "%20");
                    case "hotplug" -> live.replace(';', ',');
                    default -> live;
                };
        options.put(
                knob.place().substring(Math.min(key.length() + 1, knob.place().length())), text);
        options.values().removeIf(String::isEmpty);
        if (key.equals("agent") || key.equals("cpu")) {
            options.putIfAbsent(key.equals("cpu") ? "cputype" : "enabled", key.equals("cpu") ? "kvm64" : "0");
        }
        if (options.isEmpty()) {
            post("config", "delete", key);
        } else {
            post("config", key, Options.print(key, options));
        }
    }

    private void addDevice() {
        Device device = dice.of(Device.COMMON);
        String storage = dice.of(Lab.DISK_STORAGES);
        if (!vm.config.containsKey(device.slot()) && !vm.current.containsKey(device.slot())) {
            post(
                    "config",
                    device.slot(),
                    switch (device.kind()) {
                        case DISK -> storage + ":4";
                        case CDROM -> dice.of("none", "shared:iso/tools.iso") + ",media=cdrom";
                        case NETWORK -> "e1000,bridge=vmbr1";
                        case EFI_DISK -> storage + ":1" + dice.of("", ",efitype=4m,pre-enrolled-keys=1");
                        case TPM -> storage + ":1,version=v2.0";
                        case SERIAL -> "socket";
                        case USB -> "spice";
                        case AUDIO -> "device=intel-hda";
                        case RNG -> "/dev/urandom";
                        default -> "i6300esb,action=pause";
                    });
        }
    }

    private void addBuiltinSeed() {
        String slot = dice.of("ide2", "ide2", "scsi1");
        if (vm.seeds.isEmpty() && !vm.config.containsKey(slot) && !vm.current.containsKey(slot)) {
            post("config", slot, dice.of(Lab.DISK_STORAGES) + ":cloudinit", "ciuser", "debian");
        }
    }

    private void removeDevice() {
        if (!vm.places.isOn("protection")) {
            dice.any(Stream.concat(
                                    vm.places.devices().stream().map(Device::slot),
                                    vm.seeds.stream()
                                            .filter(seed -> !seed.delivery().equals("disk"))
                                            .map(Sight.Seed::slot))
                            .filter(slot -> !vm.isPending(slot)))
                    .ifPresent(slot -> post("config", "delete", slot));
        }
    }

    private void switchPower() {
        post(vm.places.isOn("started") ? "status/stop" : "status/start");
    }

    private void grow() {
        dice.any(ownDisks().filter(device -> device.kind() == Kind.DISK)).ifPresent(disk -> {
            log.accept("by hand: grow " + disk.slot());
            api.put(vm.path() + "/resize", "disk", disk.slot(), "size", "+1G");
        });
    }

    private void move() {
        dice.any(ownDisks())
                .ifPresent(disk ->
                        post("move_disk", "disk", disk.slot(), "storage", dice.of(Lab.DISK_STORAGES), "delete", 1));
    }

    private Stream<Device> ownDisks() {
        return vm.places.devices().stream()
                .filter(device -> device.hasVolume() && !vm.file(device.slot()).equals(Lab.FOREIGN_VOLUME))
                .filter(device -> vm.config.get(device.slot()).equals(vm.current.get(device.slot())));
    }

    private void migrate() {
        if (vm.config.equals(vm.current)) {
            post("migrate", "target", dice.of(Lab.NODES), "online", vm.places.isOn("started"), "with-local-disks", 1);
        }
    }

    private void deleteSeed() {
        dice.any(vm.seeds.stream()
                        .filter(seed -> seed.delivery().equals("cdrom"))
                        .map(seed -> vm.file(seed.slot())))
                .filter(file -> !file.equals(Lab.OWN_SEED))
                .ifPresent(file -> {
                    log.accept("by hand: delete " + file);
                    api.delete("/nodes/%s/storage/%s/content/%s"
                            .formatted(vm.node, file.substring(0, file.indexOf(':')), file));
                });
    }

    private void post(String below, Object... parameters) {
        log.accept("by hand: " + below + " " + Arrays.toString(parameters));
        api.post(vm.path() + "/" + below, parameters);
    }
}
