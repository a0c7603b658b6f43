package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.args.Delivery;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.state.SeedMemory;

/** Warns of the ways in which a new seed would fail without a word. */
final class SeedAdvice {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;

    private SeedAdvice() {}

    static void onAttach(Draft draft, SeedWish wish, String slot) {
        VmConfig config = draft.config();
        if (!SeedSlots.isVisible(config, slot) && !config.isWindows()) {
            draft.warn(
                    CLOUD_INIT,
                    "the kernel of a cloud image may have no driver for " + slot
                            + " on this machine, and would boot without its seed",
                    fixForHiddenSlot(draft));
        }
        warnOfNewInstance(draft, wish);
        if (wish.delivery() == Delivery.BUILTIN) {
            if (config.keys().stream().noneMatch(key -> Slots.isNumbered(key, "ipconfig"))
                    && config.has("net0")
                    && !config.options("cicustom").containsKey("network")) {
                draft.warn(
                        CLOUD_INIT.child("networks"),
                        "Proxmox's own drive leaves a card that has no entry here unconfigured",
                        "For DHCP, add net0: { ipv4: dhcp }");
            }
        } else if (!wish.isFile()) {
            onBuilt(draft, wish);
        }
    }

    private static String fixForHiddenSlot(Draft draft) {
        if (!SeedSlots.isVisible(draft.config(), "scsi0")) {
            return draft.goal().inputs().has(CLOUD_INIT.child("slot"))
                    ? "Set scsiController: virtio-scsi-single, and leave slot out"
                    : "Set scsiController: virtio-scsi-single";
        }
        return "Give a free scsi slot as cloudInit.slot, or leave that out to have one chosen";
    }

    /** Proxmox's own drive, a CloudInitDisk and a seed of ours each derive their instance id in a different way. */
    private static void warnOfNewInstance(Draft draft, SeedWish wish) {
        SeedMemory last = draft.goal().memory().seed();
        boolean built = wish.upload().isPresent();
        boolean wasBuilt = last != null && !last.instanceId().isEmpty();
        boolean staysBuiltin = wish.delivery() == Delivery.BUILTIN
                && draft.live().config().drives().stream().anyMatch(Drive::isBuiltinSeed);
        boolean swapsFile = wish.isFile() && draft.goal().previous().has(CLOUD_INIT.child("fileId"));
        if (SeedPlanner.mayHaveBooted(draft.goal()) && !(built && wasBuilt) && !staysBuiltin && !swapsFile) {
            draft.warn(
                    CLOUD_INIT,
                    "this seed brings a new instance id, so a guest that has booted will run its first-boot steps again at its next start, and renew its SSH host keys",
                    "");
        }
    }

    private static void onBuilt(Draft draft, SeedWish wish) {
        Goal goal = draft.goal();
        SeedMemory last = goal.memory().seed();

        wish.upload()
                .filter(upload ->
                        wish.delivery() == Delivery.CDROM && draft.site().clustered())
                .flatMap(upload ->
                        draft.site().storage(draft.node(), upload.file().storage()))
                .filter(storage -> !storage.shared())
                .ifPresent(storage -> draft.warn(
                        CLOUD_INIT,
                        "an ISO on the local storage " + storage.name() + " blocks migration by hand or by HA",
                        "Use a shared storage, or delivery: disk, which needs a storage that allows import content"));

        SeedMemory.Dns dns = wish.content().nodeDns();
        if (SeedContent.needsNodeDns(goal) && dns != null && dns.servers().isEmpty()) {
            draft.warn(
                    CLOUD_INIT.child("dnsServers"),
                    "the guest has a static address and no DNS server, and the node's could not be read",
                    "List one here");
        }
        if (last == null || last.delivery() == Delivery.BUILTIN) {
            if (goal.baseline().has("cipassword") && !goal.inputs().has(CLOUD_INIT.child("password"))) {
                draft.warn(
                        CLOUD_INIT.child("password"),
                        "the inherited cloud-init password cannot be read, so this seed does not carry it",
                        "Give it here, or use delivery: builtin");
            }
            if (goal.baseline().has("cicustom")) {
                draft.warn(
                        CLOUD_INIT,
                        "the inherited snippets cannot be read, so this seed does not carry them",
                        "Give their text as userData or vendorData, or use delivery: builtin");
            }
        }
    }
}
