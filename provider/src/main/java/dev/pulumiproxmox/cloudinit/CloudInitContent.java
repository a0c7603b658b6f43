package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Keys;
import dev.pulumiproxmox.protocol.model.Secret;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The properties that a VM's {@code cloudInit}, a {@code CloudInitDisk} and {@code renderCloudInit} share. */
@Doc("What a guest is told at its first boot.")
public record CloudInitContent(
        @Doc("The seed's layout. Defaults to `nocloud`, and to `configdrive` on a Windows VM.") @Nullable
                SeedFormat format,
        @Doc("The guest's host name, with or without a domain. Defaults to the name of the VM or the disk.") @Nullable
                String hostname,
        @Doc("A new name for the image's default user, who keeps its `sudo` rule and gets `password` and `sshKeys`.")
                @Nullable
                String user,
        @Doc("The default user's password, or its crypt hash. A Linux seed holds only a hash; a Windows seed holds the"
                        + " password itself, and cloudbase-init expires it unless the template sets"
                        + " `first_logon_behaviour=no`. It does not turn on SSH logins by password.")
                @Secret
                @Nullable
                String password,
        @Doc("Public keys for the default user. An entry may be one key or a whole `authorized_keys` file.") @Nullable
                List<String> sshKeys,
        @Doc("Packages to install at first boot, besides those that `userData` lists.") @Nullable List<String> packages,
        @Doc("Installs and starts `qemu-guest-agent` at first boot. On a VM it also turns on the agent option, and"
                        + " makes `waitFor` default to `ip`.")
                @Nullable
                Boolean installGuestAgent,
        @Doc("The guest's addresses, by the slot of the NIC (`net0`). Without any, the guest uses DHCP on its first"
                        + " interface; with some, it leaves the other interfaces down.")
                @Keys(value = "net([0-9]|[12][0-9]|3[01])", fix = "Use net0 to net31")
                @Nullable
                Map<String, GuestNetwork> networks,
        @Doc("Addresses of DNS servers.") @Nullable List<String> dnsServers,
        @Doc("Domains that the guest tries after a short name.") @Nullable List<String> searchDomains,
        @Doc("A cloud-config, script, Jinja template, MIME message, Talos or Ignition configuration, or PowerShell"
                        + " script, of at most 16 MiB. It reaches the guest byte for byte, less a byte order mark. With"
                        + " typed properties the guest gets both, and their lists are joined.")
                @Nullable
                String userData,
        @Doc("Vendor data, in any format that cloud-init takes as user data. Where both set a key, user data wins.")
                @Nullable
                String vendorData,
        @Doc("The whole meta-data: YAML for `nocloud`, `meta_data.json` for `configdrive`. Excludes `hostname`,"
                        + " `instanceId` and `rerunOnChange`.")
                @Nullable
                String metaData,
        @Doc("The whole network configuration: version 1 or 2 for `nocloud`, `network_data.json` for `configdrive`."
                        + " Excludes `networks`, `dnsServers` and `searchDomains`.")
                @Nullable
                String networkData,
        @Doc("cloud-init runs its first-boot steps again, and renews the SSH host keys, when this changes. The default"
                        + " follows from the VM's UUID or the disk's URN, and never changes.")
                @Nullable
                String instanceId,
        @Doc("Gives the seed a new instance id with each change of content, so that the next boot applies all of it."
                        + " Defaults to false.")
                @Nullable
                Boolean rerunOnChange) {

    /** A seed for such a script is read by cloudbase-init, even where no VM says so. */
    boolean hasWindowsScript() {
        String script = Texts.document(userData);
        return script != null && DataKind.of(script) == DataKind.WINDOWS_SCRIPT;
    }

    @Override
    public String toString() {
        return "CloudInitContent[not shown]";
    }
}
