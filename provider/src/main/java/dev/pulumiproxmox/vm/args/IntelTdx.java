package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("Encryption of the VM's memory on Intel processors. Only `root@pam` may set it.")
public record IntelTdx(
        @Doc("The kind of trust domain.")
                @Pve(value = ".type", initial = "tdx")
                @OneOf(
                        name = "IntelTdxType",
                        values = {"tdx"})
                @Nullable
                String type,
        @Doc("Connects the guest to the host's attestation service; on by default.")
                @Pve(value = ".attestation", initial = "1")
                @Nullable
                Boolean attestation,
        @Doc("The vsock address of that service.") @Pve(value = ".vsock-cid", unset = "2") @Range(min = 2) @Nullable
                Integer vsockCid,
        @Doc("The vsock port of that service.") @Pve(value = ".vsock-port", unset = "4050") @Range(min = 0) @Nullable
                Integer vsockPort) {}
