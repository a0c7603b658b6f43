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
record Admin(ApiClient api, ObservedVm vm, RandomChoices random, Consumer<String> log) {
    /** Changes that also suit a VM before it becomes a template. */
    void shape() {
        choose(Stream.of(
                Collections.nCopies(3, this::setGeneral),
                Collections.nCopies(3, this::setOption),
                Collections.nCopies(3, this::addDevice),
                List.of(this::addBuiltinSeed)));
    }

    void changeByHand() {
        choose(Stream.of(
                Collections.nCopies(7, this::shape),
                Collections.nCopies(2, this::switchPower),
                Collections.nCopies(2, this::removeDevice),
                List.of(this::unset, this::grow, this::move, this::migrate, this::deleteSeed)));
    }

    private void choose(Stream<List<Runnable>> changes) {
        try {
            random.of(changes.flatMap(List::stream).toList()).run();
        } catch (ApiError refused) {
            log.accept("  which Proxmox refuses: " + refused.getMessage());
        }
    }

    private void setGeneral() {
        SettingRow setting = Editor.general(random);
        turn(setting, random.of(setting.choices()).live());
    }

    private void setOption() {
        random.any(vm.places.devices().stream())
                .flatMap(device -> random.any(
                        SettingRow.of(device).stream().filter(setting -> setting.isCommon() && !setting.is("fixed"))))
                .ifPresent(setting -> turn(setting, random.of(setting.choices()).live()));
    }

    private void unset() {
        random.any(Stream.concat(
                                SettingRow.GENERAL.stream(),
                                vm.places.devices().stream().flatMap(device -> SettingRow.of(device).stream()))
                        .filter(setting -> setting.isCommon()
                                && !setting.is("initial")
                                && !setting.is("kept")
                                && !setting.is("fixed"))
                        .filter(setting -> !vm.places.get(setting.place()).isEmpty()))
                .ifPresent(setting -> turn(setting, ""));
    }

    private void turn(SettingRow setting, String live) {
        String key = setting.key();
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
                setting.place()
                        .substring(Math.min(key.length() + 1, setting.place().length())),
                text);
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
        Device device = random.of(Device.COMMON);
        String storage = random.of(SequenceCluster.DISK_STORAGES);
        if (!vm.config.containsKey(device.slot()) && !vm.current.containsKey(device.slot())) {
            post(
                    "config",
                    device.slot(),
                    switch (device.kind()) {
                        case DISK -> storage + ":4";
                        case CDROM -> random.of("none", "shared:iso/tools.iso") + ",media=cdrom";
                        case NETWORK -> "e1000,bridge=vmbr1";
                        case EFI_DISK -> storage + ":1" + random.of("", ",efitype=4m,pre-enrolled-keys=1");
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
        String slot = random.of("ide2", "ide2", "scsi1");
        if (vm.seeds.isEmpty() && !vm.config.containsKey(slot) && !vm.current.containsKey(slot)) {
            post("config", slot, random.of(SequenceCluster.DISK_STORAGES) + ":cloudinit", "ciuser", "debian");
        }
    }

    private void removeDevice() {
        if (!vm.places.isOn("protection")) {
            random.any(Stream.concat(
                                    vm.places.devices().stream().map(Device::slot),
                                    vm.seeds.stream()
                                            .filter(seed -> !seed.delivery().equals("disk"))
                                            .map(ObservedVm.Seed::slot))
                            .filter(slot -> !vm.isPending(slot)))
                    .ifPresent(slot -> post("config", "delete", slot));
        }
    }

    private void switchPower() {
        post(vm.places.isOn("started") ? "status/stop" : "status/start");
    }

    private void grow() {
        random.any(ownDisks().filter(device -> device.kind() == Kind.DISK)).ifPresent(disk -> {
            log.accept("by hand: grow " + disk.slot());
            api.put(vm.path() + "/resize", "disk", disk.slot(), "size", "+1G");
        });
    }

    private void move() {
        random.any(ownDisks())
                .ifPresent(disk -> post(
                        "move_disk",
                        "disk",
                        disk.slot(),
                        "storage",
                        random.of(SequenceCluster.DISK_STORAGES),
                        "delete",
                        1));
    }

    private Stream<Device> ownDisks() {
        return vm.places.devices().stream()
                .filter(device -> device.hasVolume() && !vm.file(device.slot()).equals(SequenceCluster.FOREIGN_VOLUME))
                .filter(device -> vm.config.get(device.slot()).equals(vm.current.get(device.slot())));
    }

    private void migrate() {
        if (vm.config.equals(vm.current)) {
            post(
                    "migrate",
                    "target",
                    random.of(SequenceCluster.NODES),
                    "online",
                    vm.places.isOn("started"),
                    "with-local-disks",
                    1);
        }
    }

    private void deleteSeed() {
        random.any(vm.seeds.stream()
                        .filter(seed -> seed.delivery().equals("cdrom"))
                        .map(seed -> vm.file(seed.slot())))
                .filter(file -> !file.equals(SequenceCluster.OWN_SEED))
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
