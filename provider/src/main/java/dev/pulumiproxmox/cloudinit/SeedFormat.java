package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.protocol.model.Doc;

@Doc("The layout of a cloud-init seed: `nocloud`, or OpenStack's `configdrive`.")
public enum SeedFormat {
    NOCLOUD,
    CONFIGDRIVE;

    public static SeedFormat defaultFor(boolean windowsVm) {
        return windowsVm ? CONFIGDRIVE : NOCLOUD;
    }

    /** The volume label by which a guest finds the seed. */
    public String label() {
        return this == NOCLOUD ? "cidata" : "config-2";
    }
}
