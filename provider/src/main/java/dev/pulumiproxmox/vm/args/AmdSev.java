package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("Encryption of the VM's memory on AMD processors. Only `root@pam` may set it.")
public record AmdSev(
        @Doc("The generation of SEV; `std` by default.")
                @Pve(value = ".type", initial = "std")
                @OneOf(
                        name = "AmdSevType",
                        values = {"std", "es", "snp"})
                @Nullable
                String type,
        @Doc("Lets the VM run on a host with simultaneous multithreading.")
                @Pve(value = ".allow-smt", unset = "1")
                @Nullable
                Boolean allowSmt,
        @Doc("Measures a directly booted kernel too.") @Pve(value = ".kernel-hashes", unset = "0") @Nullable
                Boolean kernelHashes,
        @Doc("Forbids debugging the guest.") @Pve(value = ".no-debug", unset = "0") @Nullable Boolean noDebug,
        @Doc("Forbids sharing keys with other guests.") @Pve(value = ".no-key-sharing", unset = "0") @Nullable
                Boolean noKeySharing) {}
