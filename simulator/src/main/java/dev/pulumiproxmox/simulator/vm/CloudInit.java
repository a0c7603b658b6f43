package dev.pulumiproxmox.simulator.vm;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Proxmox's own cloud-init drive: what it holds, and which changes it does not hold yet. */
public record CloudInit(Cluster cluster, Vm vm) {
    static final long VOLUME_SIZE = 4 * Sizes.MIB;
    static final List<String> KEYS =
            Text.list("cicustom cipassword citype ciuser ciupgrade nameserver searchdomain sshkeys");

    /** Does nothing for a VM without the drive. A volume that is missing is made again. */
    public void regenerate() {
        drive().ifPresent(drive -> {
            DeviceSchemas.CICUSTOM.parse(vm.value("cicustom")).values().forEach(snippet -> cluster.storages
                    .locate(vm.node(), snippet)
                    .volume());
            var location = cluster.storages.locate(vm.node(), drive.file());
            if (location.find().isEmpty()) {
                location.store().allocate(location.name(), VOLUME_SIZE, null);
            }
            vm.inCloudInitDrive.clear();
        });
    }

    /** As {@link #regenerate}, and a running VM gets the new medium. */
    public void reload() {
        regenerate();
        drive().ifPresent(drive -> Hotplug.changeMedium(vm, drive.slot()));
    }

    public List<Row> changes() {
        var rows = new ArrayList<Row>();
        vm.inCloudInitDrive.forEach((key, old) -> {
            if (!vm.config.containsKey(key)) {
                rows.add(Row.of("key", key).with("delete", 1));
            } else if (old.isEmpty()) {
                rows.add(Row.of("key", key).with("pending", vm.shown(key, vm.value(key))));
            } else if (KEYS.contains(key)) {
                rows.add(Row.of("key", key)
                        .with("value", vm.shown(key, old.get()))
                        .with("pending", vm.shown(key, vm.value(key))));
            }
        });
        KEYS.stream()
                .filter(key -> !vm.value(key).matches("0?") && !vm.inCloudInitDrive.containsKey(key))
                .forEach(key -> rows.add(Row.of("key", key).with("value", vm.shown(key, vm.value(key)))));
        return rows;
    }

    /** The NoCloud document of a type: {@code user}, {@code network} or {@code meta}. */
    public String dump(String type, boolean showPassword) {
        return switch (type) {
            case "user" -> userData(showPassword);
            case "network" -> networkData();
            default -> "instance-id: " + Digests.sha1(userData(true) + networkData()) + "\n";
        };
    }

    Optional<Drive> drive() {
        return Drive.allIn(vm.config).stream().filter(Drive::isCloudInit).findFirst();
    }

    /** Call it before the key of a running VM changes. */
    void noteChange(String key, @Nullable String value) {
        if ((KEYS.contains(key) || key.matches("name|(net|ipconfig)\\d+")) && drive().isPresent()) {
            vm.inCloudInitDrive.putIfAbsent(key, Optional.ofNullable(vm.config.get(key)));
            vm.inCloudInitDrive.remove(key, Optional.ofNullable(value));
        }
    }

    private String userData(boolean showPassword) {
        String name = vm.config.getOrDefault("name", "VM" + vm.id());
        String search = vm.value("searchdomain");
        boolean isRoot = vm.value("ciuser").equals("root");
        var yaml = new StringBuilder(
                        "#cloud-config\nhostname: " + Text.split(name, '.').get(0))
                .append("\nmanage_etc_hosts: true\nfqdn: ")
                .append(name.contains(".") || search.isEmpty() ? name : name + "." + search)
                .append("\n" + line("user: ", vm.value("ciuser")) + (isRoot ? "disable_root: False\n" : ""))
                .append(line(
                        "password: ", vm.value("cipassword").replaceAll(".+", showPassword ? "$0" : "**********")));
        if (vm.config.containsKey("sshkeys")) {
            yaml.append("ssh_authorized_keys:\n");
            Text.unescape(vm.value("sshkeys")).lines().forEach(key -> yaml.append(line("  - ", key)));
        }
        return yaml + "chpasswd:\n  expire: False\n" + (isRoot ? "" : "users:\n  - default\n")
                + (vm.value("ciupgrade").equals("0") ? "" : "package_upgrade: true\n");
    }

    private String networkData() {
        var yaml = new StringBuilder("version: 1\nconfig:\n");
        vm.config.forEach((key, value) -> {
            String index = key.substring(Text.family(key).length());
            if (Text.family(key).equals("net") && vm.config.containsKey("ipconfig" + index)) {
                yaml.append("    - type: physical\n      name: eth" + index + "\n      mac_address: '")
                        .append(Text.lower(DeviceSchemas.NET.parse(value).getOrDefault("macaddr", "")))
                        .append("'\n      subnets:\n")
                        .append(subnets(DeviceSchemas.IPCONFIG.parse(vm.value("ipconfig" + index)))
                                .indent(6));
            }
        });
        return yaml + "    - type: nameserver\n"
                + list("address", vm.config.getOrDefault("nameserver", String.join(" ", cluster.settings.dnsServers)))
                + list("search", vm.config.getOrDefault("searchdomain", cluster.settings.searchDomain));
    }

    private static String subnets(Map<String, String> addresses) {
        String ip = addresses.getOrDefault("ip", addresses.isEmpty() ? "dhcp" : "");
        String ip6 = addresses.getOrDefault("ip6", addresses.isEmpty() ? "dhcp" : "");
        String yaml = ip.equals("dhcp") ? "- type: dhcp4\n" : "";
        if (ip.contains("/")) {
            List<String> parts = Text.split(ip, '/');
            long mask = -1L << (32 - Integer.parseInt(parts.get(1)));
            yaml += "- type: static\n  address: '%s'\n  netmask: '%d.%d.%d.%d'\n"
                            .formatted(
                                    parts.get(0), (mask >> 24) & 255, (mask >> 16) & 255, (mask >> 8) & 255, mask & 255)
                    + gateway(addresses.get("gw"));
        }
        return yaml
                + (ip6.contains("/")
                        ? "- type: static6\n  address: '" + ip6 + "'\n" + gateway(addresses.get("gw6"))
                        : line(
                                "- type: ",
                                Map.of("dhcp", "dhcp6", "auto", "ipv6_slaac").getOrDefault(ip6, "")));
    }

    private static String gateway(@Nullable String address) {
        return address == null ? "" : "  gateway: '" + address + "'\n";
    }

    private static String list(String name, String items) {
        return items.isBlank()
                ? ""
                : Text.list(items).stream()
                        .map(item -> "      - '" + item + "'\n")
                        .collect(Collectors.joining("", "      " + name + ":\n", ""));
    }

    private static String line(String prefix, String value) {
        return value.isBlank() ? "" : prefix + value + "\n";
    }
}
