package dev.pulumiproxmox.container.check;

import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.args.ContainerMeanings;
import dev.pulumiproxmox.container.args.ContainerNetwork;
import dev.pulumiproxmox.container.args.Mount;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.ContainerSettings;
import dev.pulumiproxmox.container.config.IdentityLine;
import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.guest.check.GuestCheck;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.net.IpAddresses;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.VolumeId;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the input errors of a container that no single annotation can detect. */
public final class ContainerCheck {
    private static final Set<String> REQUEST_PARAMETERS = Set.of(
            "bwlimit",
            "delete",
            "digest",
            "force",
            "ha-managed",
            "ignore-unpack-errors",
            "node",
            "ostemplate",
            "password",
            "restore",
            "revert",
            "ssh-public-keys",
            "start",
            "storage",
            "unique",
            "vmid");

    private ContainerCheck() {}

    public static void check(Props<ContainerArgs> inputs, Problems problems) {
        ContainerArgs args = inputs.value();
        GuestCheck<ContainerArgs> shared = new GuestCheck<>(GuestKind.CONTAINER, inputs, problems);
        shared.check(ContainerSettings.declared(inputs), ContainerConfig.EMPTY, "mp0, net1 or dev0");
        shared.checkRawKeys(ContainerSettings::propertyOf, REQUEST_PARAMETERS, ContainerSettings.LEFT_OUT);
        ContainerLogin.check(inputs, problems);
        if (inputs.has(PropertyPath.of("fileId")) && inputs.has(PropertyPath.of("cloneFrom"))) {
            problems.error(
                    PropertyPath.of("fileId"),
                    "a clone gets its system from its source",
                    "Remove fileId, or cloneFrom");
        }
        if (args.waitFor() == WaitFor.CLOUD_INIT) {
            problems.error(
                    PropertyPath.of("waitFor"),
                    "Proxmox runs no cloud-init in a container",
                    "Use none, running, ip or ipv6");
        }
        if (args.description() != null
                && !Marker.fitsAfter(args.description() + IdentityLine.of(VolumeId.NO_GUEST, 0))) {
            problems.error(
                    PropertyPath.of("description"),
                    "it has " + args.description().length() + " characters",
                    "Keep it to 8000");
        }
        if (args.description() != null && IdentityLine.isIn(args.description())) {
            problems.error(
                    PropertyPath.of("description"),
                    "it holds the comment by which the provider recognises a container",
                    "Remove <!-- pulumi container ... -->");
        }
        checkIdMap(inputs, ContainerSettings.ROOT_DISK, problems);
        Objects.requireNonNullElse(args.mounts(), Map.<String, Mount>of())
                .keySet()
                .forEach(slot -> checkIdMap(inputs, PropertyPath.of("mounts", slot), problems));
        String zone = args.timeZone();
        if (zone != null
                && !zone.equals("host")
                && !ZoneId.getAvailableZoneIds().contains(zone)) {
            // Only a warning, since the node's list of zones may be newer than Java's.
            problems.warning(
                    PropertyPath.of("timeZone"),
                    "it is no known zone, so Proxmox is likely to refuse it",
                    "Spell it as `timedatectl list-timezones` does");
        }
        checkMounts(Objects.requireNonNullElse(args.mounts(), Map.of()), problems);
        Objects.requireNonNullElse(args.networks(), Map.<String, ContainerNetwork>of())
                .forEach((slot, nic) -> checkNetwork(PropertyPath.of("networks", slot), nic, problems));
        List<String> servers = Objects.requireNonNullElse(args.dnsServers(), List.of());
        for (int i = 0; i < servers.size(); i++) {
            if (IpAddresses.parse(servers.get(i).replaceFirst("(?i)^(fe80:.+)%.+", "$1"))
                    .isEmpty()) {
                problems.error(
                        PropertyPath.of("dnsServers").index(i),
                        "it is not an IP address",
                        "Give one such as 192.0.2.53");
            }
        }
        PropertyPath environment = PropertyPath.of("environment");
        Objects.requireNonNullElse(inputs.at(environment), Value.Fields.EMPTY).children().keySet().stream()
                .filter(name -> !name.matches("[A-Za-z_]\\w*"))
                .forEach(name -> problems.error(
                        environment.child(name), "it is not the name of a variable", "Use letters, digits and _"));
    }

    private static void checkIdMap(Props<ContainerArgs> inputs, PropertyPath mount, Problems problems) {
        PropertyPath path = mount.child("idMap");
        if (inputs.at(path) instanceof Value.Items map
                && map.items().size() > 1
                && map.items().contains(new Value.Text("passthrough"))) {
            problems.error(path, "passthrough cannot be combined with other items", "Keep either it or the ranges");
        }
    }

    private static void checkMounts(Map<String, Mount> mounts, Problems problems) {
        Map<String, String> slotsByPath = new HashMap<>(Map.of("/", "the root disk"));
        Map<String, String> slotsByVolume = new HashMap<>();
        mounts.forEach((slot, mount) -> {
            PropertyPath path = PropertyPath.of("mounts", slot);
            String other = mount.path() == null
                    ? null
                    : slotsByPath.putIfAbsent(new ContainerMeanings.Folder().canonical(mount.path()), slot);
            if (other != null) {
                problems.error(path.child("path"), other + " is mounted there too", "Give each mount its own path");
            }
            Optional.ofNullable(mount.volume()).flatMap(VolumeId::parse).ifPresent(volume -> {
                String first = slotsByVolume.putIfAbsent(volume.toString(), slot);
                if (!volume.content().equals("images")
                        || volume.isCloudInitDrive()
                        || !volume.format().equals("raw")) {
                    problems.error(
                            path.child("volume"), "a container cannot mount it", "Give a raw volume or a subvolume");
                } else if (first != null) {
                    problems.error(
                            path.child("volume"),
                            first + " mounts it too, and two mounts corrupt a volume",
                            "Keep one");
                }
            });
        });
    }

    private static void checkNetwork(PropertyPath path, ContainerNetwork nic, Problems problems) {
        if (!isAddress(nic.ipv4(), "dhcp|manual", false)) {
            problems.error(
                    path.child("ipv4"),
                    "it is not an IPv4 address with its prefix",
                    "Give one such as 192.0.2.10/24, or dhcp or manual");
        }
        if (!isAddress(nic.ipv6(), "auto|dhcp|manual", true)) {
            problems.error(
                    path.child("ipv6"),
                    "it is not an IPv6 address with its prefix",
                    "Give one such as 2001:db8::10/64, or auto, dhcp or manual");
        }
        if (!isGateway(nic.gateway4(), false)) {
            problems.error(
                    path.child("gateway4"), "it is not an IPv4 address", "Give one with no prefix, such as 192.0.2.1");
        }
        if (!isGateway(nic.gateway6(), true)) {
            problems.error(
                    path.child("gateway6"),
                    "it is not an IPv6 address",
                    "Give one with no prefix, such as 2001:db8::1");
        }
    }

    private static boolean isAddress(@Nullable String text, String words, boolean ipv6) {
        return text == null
                || text.matches("(?i)" + words)
                || Cidr.parse(text).filter(cidr -> cidr.isIpv6() == ipv6).isPresent();
    }

    private static boolean isGateway(@Nullable String text, boolean ipv6) {
        return text == null || (IpAddresses.parse(text).isPresent() && text.contains(":") == ipv6);
    }
}
