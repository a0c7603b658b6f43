package dev.pulumiproxmox.simulator.qemu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.simulator.guest.Machine;
import dev.pulumiproxmox.simulator.guest.VolumeData;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Proxmox's own cloud-init drive, which it builds anew at each start from the VM's settings. The documents say what
 * Proxmox's say, but as JSON, which cloud-init reads as YAML.
 *
 * @param files text by path in the ISO
 */
record BuiltinSeed(String label, Map<String, String> files) {
    static BuiltinSeed of(Machine machine) throws IOException {
        Map<String, String> config = machine.config();
        boolean configDrive = "configdrive2".equals(config.get("citype"));
        BuiltinNetwork generated = new BuiltinNetwork(config);
        String user = snippet(machine, "user").orElse(userData(machine));
        String network =
                snippet(machine, "network").orElse(configDrive ? generated.interfaces() : generated.version1());
        String vendor = snippet(machine, "vendor").orElse(configDrive ? "{}" : "");
        // As on Proxmox, any change to these two documents makes the guest a new instance.
        String instanceId =
                UUID.nameUUIDFromBytes((user + network).getBytes(UTF_8)).toString();

        ObjectNode meta = JsonNodeFactory.instance.objectNode().put(configDrive ? "uuid" : "instance-id", instanceId);
        if (configDrive) {
            meta.putObject("network_config").put("content_path", "/content/0000");
        }
        String metaData = snippet(machine, "meta").orElse(meta.toString());
        return configDrive
                ? new BuiltinSeed(
                        "config-2",
                        Map.of(
                                "openstack/latest/user_data", user,
                                "openstack/content/0000", network,
                                "openstack/latest/vendor_data.json", vendor,
                                "openstack/latest/meta_data.json", metaData))
                : new BuiltinSeed(
                        "cidata",
                        Map.of(
                                "user-data",
                                user,
                                "network-config",
                                network,
                                "vendor-data",
                                vendor,
                                "meta-data",
                                metaData));
    }

    Medium writeIso(Path folder) throws IOException {
        Path tree = Files.createTempDirectory(folder, "seed-");
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = tree.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue());
        }
        Path iso = Path.of(tree + ".iso");
        Programs.run("xorriso", "-as", "mkisofs", "-J", "-R", "-V", label, "-o", iso.toString(), tree.toString());
        return new Medium(iso, "raw");
    }

    private static String userData(Machine machine) {
        Map<String, String> config = machine.config();
        String name = config.getOrDefault("name", "VM" + machine.vmId());
        String domain = config.get("searchdomain");
        ObjectNode data = JsonNodeFactory.instance
                .objectNode()
                .put("hostname", name.split("\\.", 2)[0])
                .put("fqdn", name.contains(".") || domain == null ? name : name + "." + domain)
                .put("manage_etc_hosts", true)
                .put("package_upgrade", !"0".equals(config.get("ciupgrade")));
        Optional.ofNullable(config.get("ciuser")).ifPresent(user -> data.put("user", user));
        Optional.ofNullable(config.get("cipassword")).ifPresent(password -> data.put("password", password));
        data.putObject("chpasswd").put("expire", false);
        if ("root".equals(config.get("ciuser"))) {
            data.put("disable_root", false);
        } else {
            data.putArray("users").add("default");
        }
        URLDecoder.decode(config.getOrDefault("sshkeys", "").replace("+", "%2B"), UTF_8)
                .lines()
                .filter(key -> !key.isBlank())
                .forEach(key -> data.withArray("ssh_authorized_keys").add(key));
        return "#cloud-config\n" + data + "\n";
    }

    private static Optional<String> snippet(Machine machine, String kind) throws IOException {
        Optional<Path> file = Options.parse(machine.config().getOrDefault("cicustom", ""), "")
                .get(kind)
                .flatMap(machine.volumes())
                .flatMap(VolumeData::file);
        return file.isPresent() ? Optional.of(Files.readString(file.get())) : Optional.empty();
    }
}
