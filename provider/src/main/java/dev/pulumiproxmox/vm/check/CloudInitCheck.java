package dev.pulumiproxmox.vm.check;

import dev.pulumiproxmox.cloudinit.CloudInitContent;
import dev.pulumiproxmox.cloudinit.ContentCheck;
import dev.pulumiproxmox.cloudinit.GuestNetwork;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.vm.args.CloudInit;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks the inputs that say how a VM's seed is delivered. {@link ContentCheck} checks its content. */
final class CloudInitCheck {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;
    private static final List<String> BEYOND_BUILTIN = List.of(
            "hostname",
            "packages",
            "installGuestAgent",
            "userData",
            "vendorData",
            "metaData",
            "networkData",
            "instanceId",
            "rerunOnChange");

    private CloudInitCheck() {}

    static void check(Props<VmArgs> inputs, Declared declared, Problems problems) {
        VmArgs args = inputs.value();
        CloudInit cloudInit = args.cloudInit();
        if (cloudInit == null) {
            return;
        }
        ContentCheck.check(cloudInit.content(), CLOUD_INIT, inputs::isUnknown, problems);
        boolean builtin = cloudInit.delivery() == Delivery.BUILTIN;
        boolean deliveryKnown = !inputs.isUnknown(CLOUD_INIT.child("delivery"));
        if (Boolean.TRUE.equals(args.template()) && !fitsTemplate(inputs, builtin || !deliveryKnown, problems)) {
            return;
        }
        if (inputs.has(CLOUD_INIT.child("fileId"))) {
            Stream<String> others =
                    Stream.concat(Property.allOf(CloudInitContent.class).keySet().stream(), Stream.of("storage"));
            given(inputs, others)
                    .forEach(path -> problems.error(
                            path,
                            "fileId attaches a seed that is already made and stored",
                            "Set it on the CloudInitDisk, or remove fileId"));
            if (cloudInit.delivery() != null && cloudInit.delivery() != Delivery.CDROM) {
                problems.error(
                        CLOUD_INIT.child("delivery"),
                        "fileId is always attached as a CD-ROM",
                        "Remove delivery, or fileId");
            } else if (Optional.ofNullable(cloudInit.fileId())
                    .flatMap(VolumeId::parse)
                    .filter(file -> !file.content().equals("iso"))
                    .isPresent()) {
                problems.error(CLOUD_INIT.child("fileId"), "it is no ISO", "Give the fileId of a CloudInitDisk");
            }
        } else if (builtin) {
            given(inputs, BEYOND_BUILTIN.stream())
                    .forEach(path -> problems.error(
                            path,
                            "delivery: builtin cannot carry it"
                                    + (path.last().equals("hostname") ? ": Proxmox uses the VM's name" : ""),
                            "Use delivery: cdrom or disk, or remove it"));
            Objects.requireNonNullElse(cloudInit.content().networks(), Map.<String, GuestNetwork>of()).keySet().stream()
                    .map(CLOUD_INIT.child("networks")::child)
                    .filter(network -> !inputs.has(network.child("ipv4")) && !inputs.has(network.child("ipv6")))
                    .forEach(network -> problems.error(
                            network,
                            "Proxmox's own drive would leave this card unconfigured",
                            "Give it ipv4 or ipv6, such as ipv4: dhcp"));
        }
        if (!builtin && deliveryKnown) {
            Stream.of("snippets", "upgrade")
                    .map(CLOUD_INIT::child)
                    .filter(inputs::has)
                    .forEach(path -> problems.error(
                            path,
                            "only Proxmox's own drive knows it",
                            "Add delivery: builtin, or say the same in userData"));
        }
        if (Boolean.TRUE.equals(cloudInit.content().installGuestAgent())
                && args.agent() != null
                && Boolean.FALSE.equals(args.agent().enabled())) {
            problems.error(
                    PropertyPath.of("agent", "enabled"),
                    "cloudInit.installGuestAgent needs the agent's channel",
                    "Remove one of the two");
        }
        if (cloudInit.slot() != null) {
            checkSlot(args, cloudInit, cloudInit.slot().toLowerCase(Locale.ROOT), declared, problems);
        }
    }

    /**
     * A clone gets only what its template's configuration holds. The API cannot read a seed back, and the only free
     * text in a configuration is the description, which everyone who may see the template can read.
     */
    private static boolean fitsTemplate(Props<VmArgs> inputs, boolean builtin, Problems problems) {
        List<String> lost = given(inputs, Stream.concat(BEYOND_BUILTIN.stream(), Stream.of("fileId")))
                .map(PropertyPath::last)
                .toList();
        if (!lost.isEmpty()) {
            String names = String.join(", ", lost);
            problems.error(
                    lost.size() == 1 ? CLOUD_INIT.child(names) : CLOUD_INIT,
                    "a template takes only builtin delivery, which cannot pass " + names + " to its clones",
                    "Move " + names + " to the cloudInit of each clone"
                            + (builtin ? "" : ", and set delivery: builtin for whatever stays here"));
        } else if (!builtin) {
            problems.error(
                    CLOUD_INIT.child("delivery"),
                    "a seed that we build belongs to one VM, so a template takes only builtin",
                    "Set delivery: builtin. Clones take over its user, sshKeys, dnsServers and searchDomains");
        }
        return lost.isEmpty() && builtin;
    }

    private static void checkSlot(VmArgs args, CloudInit cloudInit, String slot, Declared declared, Problems problems) {
        PropertyPath path = CLOUD_INIT.child("slot");
        if (declared.devices().containsKey(slot)) {
            problems.error(
                    path,
                    slot + " is taken by " + declared.devices().get(slot),
                    "Choose a free slot, or leave it out to have one chosen");
        } else if (args.removeDevices() != null
                && args.removeDevices().stream()
                        .anyMatch(removed -> removed.strip().equalsIgnoreCase(slot))) {
            problems.error(
                    path,
                    slot + " is under removeDevices too",
                    "Take it out there: an inherited seed makes way by itself");
        } else if (slot.startsWith("virtio") && cloudInit.delivery() != null && cloudInit.delivery() != Delivery.DISK) {
            problems.error(
                    path, "a virtio slot cannot hold a CD-ROM", "Use a scsi, ide or sata slot, or delivery: disk");
        }
    }

    /** The properties that have an effect. An empty list or a false boolean has none. */
    private static Stream<PropertyPath> given(Props<VmArgs> inputs, Stream<String> names) {
        Set<Value> nothing = Set.of(new Value.Bool(false), new Value.Items(List.of()), Value.Fields.EMPTY);
        return names.map(CLOUD_INIT::child).filter(path -> inputs.has(path) && !nothing.contains(inputs.at(path)));
    }
}
