package dev.pulumiproxmox.vm.check;

import dev.pulumiproxmox.guest.check.GuestCheck;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Spellings;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.OptionSyntax;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the input errors of a VM that no single annotation can detect. */
public final class VmCheck {
    /** Proxmox takes 512 characters of SMBIOS settings, of which the UUID and the flag for base64 need 51. */
    private static final int LONGEST_SMBIOS = 461;

    private static final Set<String> REQUEST_PARAMETERS = Set.of(
            "archive",
            "background_delay",
            "bwlimit",
            "delete",
            "digest",
            "force",
            "ha-managed",
            "import-working-storage",
            "live-restore",
            "node",
            "revert",
            "skiplock",
            "start",
            "storage",
            "unique",
            "vmid");

    private VmCheck() {}

    public static void check(Props<VmArgs> inputs, Problems problems) {

        Declared declared = VmSettings.declared(inputs);
        GuestCheck<VmArgs> shared = new GuestCheck<>(GuestKind.VM, inputs, problems);
        shared.check(declared, VmConfig.EMPTY, "ide2, net1, efidisk0 or serial0");
        DeviceCheck.check(inputs, declared, problems);
        CloudInitCheck.check(inputs, declared, problems);
        Map<String, String> smbios = new HashMap<>();
        declared.values()
                .forEach((address, wanted) -> smbios.compute(
                        address.option(), (option, old) -> address.key().equals("smbios1") ? wanted.text() : old));
        if (OptionSyntax.print("smbios1", smbios).length() > LONGEST_SMBIOS + ",base64=1".length()) {
            problems.error(
                    PropertyPath.of("smbios"),
                    "the fields are too long together",
                    "Keep them to about 300 characters in all");
        }
        List<String> order = Spellings.words(declared.text(VmConfig.BOOT_ORDER));
        if (Set.copyOf(order).size() < order.size()) {
            problems.error(PropertyPath.of("bootOrder"), "a slot stands in it twice", "Keep one");
        }
        shared.checkRawKeys(VmSettings::propertyOf, REQUEST_PARAMETERS, VmSettings.LEFT_OUT);
    }
}
