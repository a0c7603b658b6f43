package dev.pulumiproxmox.container.args;

import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.guest.args.Startup;
import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Keys;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Secret;
import dev.pulumiproxmox.settings.Device;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc(
        "An LXC container or a template of one. Only what the program declares is managed: anything else that a template or an administrator set stays as it is. Only a change of `vmId` replaces it. Import it by `100`, `pve1/100` or `pve1/lxc/100`.")
@Example(
        """
        resources:
          debian:
            type: proxmox:Image
            properties:
              appliance: debian-13-standard
          cache:
            type: proxmox:Container
            properties:
              fileId: ${debian.fileId}
              memory: { sizeMb: 1024 }
              features: { nesting: true }
              mounts:
                mp0: { path: /var/cache/app, size: 20G }
              networks:
                net0: { ipv4: dhcp }
        """)
public record ContainerArgs(
        @Doc(
                        "The node to run on; by default the one with most free memory that has what the container needs. Editing it migrates the container, which must stop for that. A move by HA or by hand is followed, never undone.")
                @Matches(value = GuestPatterns.NODE, fix = "Give the name of a node, such as pve1")
                @Nullable
                String node,
        @Doc("Its id; by default the next free one. Changing it replaces the container.")
                @Range(min = 100, max = 999999999)
                @Nullable
                Integer vmId,
        @Doc("Its host name; by default the resource's name, made DNS-safe.")
                @Pve(value = "hostname", kept = true, privilege = "VM.Config.Network", hotplug = Pve.ALWAYS)
                @Matches(
                        value = GuestPatterns.DNS_NAME,
                        fix = "Use up to 253 letters, digits, dots and hyphens, with no hyphen or dot at either end")
                @Nullable
                String hostname,
        @Doc("Notes shown in the web interface.")
                @Pve(
                        value = "description",
                        as = Meaning.Description.class,
                        privilege = "VM.Config.Options",
                        hotplug = Pve.ALWAYS)
                @Nullable
                String description,
        @Doc("Tags. Their order does not matter, nor does letter case unless the datacenter's `tag-style` says so.")
                @Pve(value = "tags", as = Meaning.Tags.class, privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Matches(value = GuestPatterns.TAG, fix = "Give one tag an item, of letters, digits and _ + . -")
                @Nullable
                List<String> tags,
        @Doc("The resource pool that it belongs to.")
                @Pve(value = "pool", hotplug = Pve.ALWAYS)
                @Matches(value = GuestPatterns.POOL, fix = "Give the id of a pool")
                @Nullable
                String pool,
        @Doc(
                        "The OS template to unpack, such as the `fileId` of an `Image` with `contentType: vztmpl`. Used only when the container is created.")
                @Matches(
                        value = GuestPatterns.STORAGE + ":vztmpl/[^/\\p{Cntrl}]+",
                        fix = "Give an OS template, such as local:vztmpl/debian-13.tar.zst")
                @Nullable
                String fileId,
        @Doc("The container or template to copy, in place of `fileId`. Used only when the container is created.")
                @Nullable
                CloneFrom cloneFrom,
        @Doc(
                        "Public SSH keys for root, each as the text of a `.pub` file. Proxmox takes them only when the container is created, so an edit is only a warning.")
                @Nullable
                List<String> sshKeys,
        @Doc("Root's password. Proxmox takes it only when the container is created, so an edit is only a warning.")
                @Secret
                @Nullable
                String password,
        @Doc(
                        "Maps its users to unprivileged ones of the host, which is the default. A clone is like its source. Proxmox takes it only when the container is created, so an edit is only a warning.")
                @Nullable
                Boolean unprivileged,
        @Doc("Makes it a template, which never starts. This cannot be undone.") @Nullable Boolean template,
        @Doc("Keeps it running or stopped. Without this, it is started when it is created and then left as it is.")
                @Nullable
                Boolean started,
        @Doc(
                        "Stops and starts a running container when a change needs it. Otherwise the change waits in `pendingChanges`, and a move to another node or storage is refused.")
                @Nullable
                Boolean rebootOnChange,
        @Doc(
                        "The seconds that it gets to shut down, after which it is stopped by force. Without this, a container that still runs after `startup.downDelaySeconds`, or else 180 s, fails the run.")
                @Range(min = 0)
                @Nullable
                Integer forceStopAfter,
        @Doc(
                        "What to wait for after a start: `none`, `running`, `ip` or `ipv6`. `customTimeouts` bounds the wait, which is otherwise 15 minutes. By default a container with DHCP gets 30 s to show its address.")
                @Nullable
                WaitFor waitFor,
        @Doc("Its processors.") @Nullable ContainerCpu cpu,
        @Doc("Its memory and swap.") @Nullable ContainerMemory memory,
        @Doc("Its root disk.") @Device(value = "rootfs", privilege = "VM.Config.Disk") @Nullable RootDisk rootDisk,
        @Doc("Further volumes and host folders by slot, from `mp0`. One that is removed is detached, not deleted.")
                @Device(privilege = "VM.Config.Disk", hotplug = Pve.ALWAYS, optionHotplug = Pve.NEVER)
                @Keys(value = "mp" + ContainerArgs.SLOT, fix = "Use mp0 to mp255")
                @Nullable
                Map<String, Mount> mounts,
        @Doc("NICs by slot, from `net0`.")
                @Device(privilege = "VM.Config.Network", hotplug = Pve.ALWAYS)
                @Keys(value = GuestPatterns.NIC, fix = "Use net0 to net31")
                @Nullable
                Map<String, ContainerNetwork> networks,
        @Doc("Device nodes of the host by slot, from `dev0`.")
                @Device(hotplug = Pve.ALWAYS, optionHotplug = Pve.NEVER)
                @Keys(value = "dev" + ContainerArgs.SLOT, fix = "Use dev0 to dev255")
                @Nullable
                Map<String, ContainerDevice> devices,
        @Doc(
                        "Slots to remove from a clone or an imported container, such as `mp0` or `net1`. A volume is detached, not deleted.")
                @Nullable
                List<String> removeDevices,
        @Doc("Its DNS servers. By default it gets its node's.")
                @Pve(value = "nameserver", as = Meaning.Words.class, privilege = "VM.Config.Network")
                @Matches(value = "[^\\s,;]+", fix = "Give one address an item")
                @Nullable
                List<String> dnsServers,
        @Doc("Its DNS search domains. By default it gets its node's.")
                @Pve(value = "searchdomain", as = Meaning.Words.class, privilege = "VM.Config.Network")
                @Matches(value = GuestPatterns.DNS_NAME, fix = "Give one domain an item, such as example.com")
                @Nullable
                List<String> searchDomains,
        @Doc("What it may do beyond the default.") @Nullable ContainerFeatures features,
        @Doc("Starts it when its node boots.")
                @Pve(value = "onboot", unset = "0", privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Nullable
                Boolean onBoot,
        @Doc("The order and delays with which its node starts and stops it.") @Nullable Startup startup,
        @Doc("Makes Proxmox refuse to destroy it, or to add, change or remove a mount.")
                @Pve(value = "protection", unset = "0", privilege = "VM.Config.Options", hotplug = Pve.ALWAYS)
                @Nullable
                Boolean protection,
        @Doc(
                        "Its distribution, by which Proxmox sets up its network and host name. By default Proxmox detects it. `unmanaged` turns that setup off.")
                @Pve(value = "ostype", kept = true, privilege = "VM.Config.Options")
                @OneOf(
                        name = "ContainerOsType",
                        values = {
                            "debian",
                            "devuan",
                            "ubuntu",
                            "centos",
                            "fedora",
                            "opensuse",
                            "archlinux",
                            "alpine",
                            "gentoo",
                            "nixos",
                            "unmanaged"
                        })
                @Nullable
                String osType,
        @Doc("Its architecture. By default Proxmox detects it.")
                @Pve(value = "arch", unset = "amd64", kept = true, privilege = "VM.Config.Options")
                @OneOf(
                        name = "ContainerArchitecture",
                        values = {"amd64", "i386", "arm64", "armhf", "riscv32", "riscv64"})
                @Nullable
                String arch,
        @Doc("Its time zone, such as `Europe/Vienna`, or `host` for its node's.")
                @Pve(value = "timezone", privilege = "VM.Config.Options")
                @Matches(
                        value = "[A-Za-z0-9_+-]+(/[A-Za-z0-9_+-]+)*",
                        fix = "Give a zone such as Europe/Vienna, or host")
                @Nullable
                String timeZone,
        @Doc("The command that it runs first; by default `/sbin/init`. It needs Proxmox 9.1.")
                @Pve(value = "entrypoint", unset = "/sbin/init", privilege = "VM.Config.Options")
                @Matches(
                        value = ContainerArgs.LINE,
                        fix = "Use one line of ASCII; Proxmox garbles other characters here")
                @Nullable
                String entrypoint,
        @Doc("Environment variables for that command, by name. It needs Proxmox 9.1.")
                @Matches(
                        value = ContainerArgs.LINE + "(?<!\\s)",
                        keepsSpaces = true,
                        fix =
                                "Use one line of ASCII that is not empty and has no space at its end; Proxmox garbles other text here")
                @Nullable
                Map<String, String> environment,
        @Doc("Gives it `/dev/console`.") @Pve(value = "console", unset = "1", privilege = "VM.Config.Options") @Nullable
                Boolean console,
        @Doc("What the web interface's console opens; by default `tty`.")
                @Pve(value = "cmode", unset = "tty", privilege = "VM.Config.Options")
                @OneOf(
                        name = "ConsoleMode",
                        values = {"tty", "console", "shell"})
                @Nullable
                String consoleMode,
        @Doc("How many terminals it has. The default is 2.")
                @Pve(value = "tty", unset = "2", privilege = "VM.Config.Options")
                @Range(min = 0, max = 6)
                @Nullable
                Integer ttyCount,
        @Doc("Logs each start in detail.") @Pve(value = "debug", unset = "0", privilege = "VM.Config.Options") @Nullable
                Boolean debug,
        @Doc("A snippet that the host runs around each start and stop. Only `root@pam` may set it.")
                @Pve(value = "hookscript", hotplug = Pve.ALWAYS)
                @Matches(value = GuestPatterns.VOLUME, fix = "Give a volume id such as local:snippets/hook.sh")
                @Nullable
                String hookScript,
        @Doc("Raw keys that a newer Proxmox has and this provider does not. They are managed like any other setting.")
                @Keys(
                        value = GuestPatterns.RAW_KEY,
                        fix = "Use a key of the container configuration; the API takes no lxc.* key")
                @Matches(value = ".*", fix = "Use one line")
                @Nullable
                Map<String, String> extraConfig)
        implements GuestArgs {
    static final String SLOT = "([1-9]?[0-9]|1[0-9]{2}|2[0-4][0-9]|25[0-5])";
    /** Proxmox writes these values to its file with no encoding, and so garbles all but ASCII. */
    static final String LINE = "[\\t\\p{Print}]+";
}
