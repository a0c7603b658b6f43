package dev.pulumiproxmox.vm.seed;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Draft;
import dev.pulumiproxmox.vm.state.SeedMemory;

/** Warns of the ways in which a new seed would fail silently. */
final class SeedAdvice {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;

    private SeedAdvice() {}

    static void onAttach(Draft draft, DeclaredSeed wanted, String slot) {
        VmConfig config = draft.config();
        if (!SeedSlots.isVisible(config, slot) && !config.isWindows()) {
            draft.warn(
                    CLOUD_INIT,
                    "the kernel of a cloud image may have no driver for " + slot
                            + " on this machine, and would boot without its seed",
                    fixForHiddenSlot(draft));
        }
        warnOfNewInstance(draft, wanted);
        if (wanted.delivery() == Delivery.BUILTIN) {
            if (config.keys().stream().noneMatch(key -> Slots.isNumbered(key, "ipconfig"))
                    && config.has("net0")
                    && !config.options("cicustom").containsKey("network")) {
                draft.warn(
                        CLOUD_INIT.child("networks"),
                        "Proxmox's own drive leaves a card that has no entry here unconfigured",
                        "For DHCP, add net0: { ipv4: dhcp }");
            }
        } else if (!wanted.isFile()) {
            onBuilt(draft, wanted);
        }
    }

    private static String fixForHiddenSlot(Draft draft) {
        if (!SeedSlots.isVisible(draft.config(), "scsi0")) {
            return draft.desired().inputs().has(CLOUD_INIT.child("slot"))
                    ? "Set scsiController: virtio-scsi-single, and leave slot out"
                    : "Set scsiController: virtio-scsi-single";
        }
        return "Give a free scsi slot as cloudInit.slot, or leave that out to have one chosen";
    }

    /** Proxmox's own drive, a CloudInitDisk and a seed of ours each derive their instance id in a different way. */
    private static void warnOfNewInstance(Draft draft, DeclaredSeed wanted) {
        SeedMemory last = draft.desired().memory().seed();
        boolean built = wanted.upload().isPresent();
        boolean wasBuilt = last != null && !last.instanceId().isEmpty();
        boolean staysBuiltin = wanted.delivery() == Delivery.BUILTIN
                && draft.live().config().drives().stream().anyMatch(Drive::isBuiltinSeed);
        boolean swapsFile = wanted.isFile() && draft.desired().previous().has(CLOUD_INIT.child("fileId"));
        if (SeedPlanner.mayHaveBooted(draft.desired()) && !(built && wasBuilt) && !staysBuiltin && !swapsFile) {
            draft.warn(
                    CLOUD_INIT,
                    "this seed brings a new instance id, so a guest that has booted will run its first-boot steps again at its next start, and renew its SSH host keys",
                    "");
        }
    }

    private static void onBuilt(Draft draft, DeclaredSeed wanted) {
        DesiredState desired = draft.desired();
        SeedMemory last = desired.memory().seed();

        wanted.upload()
                .filter(upload ->
                        wanted.delivery() == Delivery.CDROM && draft.facts().clustered())
                .flatMap(upload ->
                        draft.facts().storage(draft.node(), upload.file().storage()))
                .filter(storage -> !storage.shared())
                .ifPresent(storage -> draft.warn(
                        CLOUD_INIT,
                        "an ISO on the local storage " + storage.name() + " blocks migration by hand or by HA",
                        "Use a shared storage, or delivery: disk, which needs a storage that allows import content"));

        SeedMemory.Dns dns = wanted.content().nodeDns();
        if (SeedContent.needsNodeDns(desired) && dns != null && dns.servers().isEmpty()) {
            draft.warn(
                    CLOUD_INIT.child("dnsServers"),
                    "the guest has a static address and no DNS server, and the node's could not be read",
                    "List one here");
        }
        if (last == null || last.delivery() == Delivery.BUILTIN) {
            if (desired.baseline().has("cipassword") && !desired.inputs().has(CLOUD_INIT.child("password"))) {
                draft.warn(
                        CLOUD_INIT.child("password"),
                        "the inherited cloud-init password cannot be read, so this seed does not carry it",
                        "Give it here, or use delivery: builtin");
            }
            if (desired.baseline().has("cicustom")) {
                draft.warn(
                        CLOUD_INIT,
                        "the inherited snippets cannot be read, so this seed does not carry them",
                        "Give their text as userData or vendorData, or use delivery: builtin");
            }
        }
    }
}
