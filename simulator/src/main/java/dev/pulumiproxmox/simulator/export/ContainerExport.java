package dev.pulumiproxmox.simulator.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.vm.Drive;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Turns a container template's configuration into the settings that create one like it, with nothing private in them. */
record ContainerExport(StorageExport storages, String node, Consumer<String> warnings) {
    /** The keys that are copied, without their numbers. Keys with an address, or with text other than a name, must never be added. */
    private static final List<String> COPIED = Text.list(
            "hostname tags arch cmode console cores cpulimit cpuunits debug features memory mp net onboot ostype"
                    + " protection rootfs startup swap tty unprivileged");

    private static final List<String> NIC_OPTIONS = Text.list("name bridge firewall link_down tag trunks rate ip ip6");
    private static final List<String> MOUNT_OPTIONS = Text.list("file mp acl backup mountoptions quota replicate ro");

    Map<String, Object> config(JsonNode real) {
        var config = new TreeMap<String, Object>(Map.of("unprivileged", 0));
        for (String key : real.propertyStream().map(Map.Entry::getKey).sorted().toList()) {
            if (COPIED.contains(Text.family(key))) {
                copy(key, real.path(key).asText())
                        .filter(value -> !value.isBlank()
                                && ContainerKeys.ALL
                                        .problems(Map.of(key, value))
                                        .isEmpty())
                        .ifPresentOrElse(
                                value -> config.put(key, TemplateExport.asYaml(value)),
                                () -> warnings.accept(key + " is left out, because the simulator cannot copy it"));
            }
        }
        return config;
    }

    private Optional<String> copy(String key, String value) {
        if (ContainerKeys.isMount(key)) {
            return mount(Drive.parse(key, value));
        }
        if (!key.startsWith("net")) {
            return Optional.of(value);
        }
        var nic = ContainerKeys.NET.parse(value);
        nic.keySet().retainAll(NIC_OPTIONS);
        nic.values().removeIf(option -> option.contains("/"));
        return Optional.of(ContainerKeys.NET.print(nic));
    }

    /** Empty for what cannot be allocated anew, such as a folder of the host. */
    private Optional<String> mount(Drive mount) {
        Optional<StorageSpec> storage =
                mount.hasVolume() ? storages.find(node, Storages.storageOf(mount.file())) : Optional.empty();
        return storage.filter(spec -> spec.holds("rootdir") && spec.type().hasBases())
                .flatMap(spec ->
                        TemplateExport.allocation(mount).map(size -> mount.with("file", spec.id() + ":" + size)))
                .map(copy -> {
                    copy.options().keySet().retainAll(MOUNT_OPTIONS);
                    return copy.print();
                });
    }
}
