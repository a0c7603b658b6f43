package example;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.proxmox.Image;
import com.pulumi.proxmox.ImageArgs;
import com.pulumi.proxmox.VirtualMachine;
import com.pulumi.proxmox.VirtualMachineArgs;

/** A cloud image, a template made from it, and a worker cloned from that. */
public final class App {
    private static final String DEBIAN =
            "https://cloud.debian.org/images/cloud/bookworm/latest/debian-12-genericcloud-amd64.qcow2";
    private static final String USER_DATA =
            """
            #cloud-config
            packages: [nfs-common]
            write_files:
              - path: /etc/motd
                content: Managed by Pulumi.
            """;

    private App() {}

    public static void main(String[] args) {
        Pulumi.run(App::stack);
    }

    private static void stack(Context ctx) {
        var url = ctx.config().get("imageUrl").orElse(DEBIAN);
        var debian = new Image("debian", ImageArgs.builder().url(url).build());

        var template = new VirtualMachine(
                "template",
                VirtualMachineArgs.builder()
                        .template(true)
                        .disk("scsi0", disk -> disk.storage("local-lvm").fileId(debian.fileId()))
                        .network("net0", nic -> nic.bridge("vmbr0"))
                        .build());

        var worker = new VirtualMachine(
                "worker",
                VirtualMachineArgs.builder()
                        .cloneFrom(from -> from.vmId(template.vmId()))
                        .cpu(cpu -> cpu.cores(4))
                        .memory(memory -> memory.sizeMb(8192))
                        .disk("scsi0", disk -> disk.size(40))
                        .cloudInit(init -> init.user("debian")
                                .sshKey(ctx.config().require("sshKey"))
                                .installGuestAgent(true)
                                .userData(USER_DATA))
                        .build());

        ctx.export("address", worker.address());
    }
}
