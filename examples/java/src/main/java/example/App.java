package example;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.proxmox.Image;
import com.pulumi.proxmox.ImageArgs;
import com.pulumi.proxmox.VirtualMachine;
import com.pulumi.proxmox.VirtualMachineArgs;
import com.pulumi.proxmox.inputs.CloneFromArgs;
import com.pulumi.proxmox.inputs.CloudInitArgs;
import com.pulumi.proxmox.inputs.CpuArgs;
import com.pulumi.proxmox.inputs.DiskArgs;
import com.pulumi.proxmox.inputs.MemoryArgs;
import com.pulumi.proxmox.inputs.NetworkArgs;
import java.util.Map;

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

        var root =
                DiskArgs.builder().storage("local-lvm").fileId(debian.fileId()).build();
        var nic = NetworkArgs.builder().bridge("vmbr0").build();
        var template = new VirtualMachine(
                "template",
                VirtualMachineArgs.builder()
                        .template(true)
                        .disks(Map.of("scsi0", root))
                        .networks(Map.of("net0", nic))
                        .build());

        var worker = new VirtualMachine(
                "worker",
                VirtualMachineArgs.builder()
                        .cloneFrom(CloneFromArgs.builder().vmId(template.vmId()).build())
                        .cpu(CpuArgs.builder().cores(4).build())
                        .memory(MemoryArgs.builder().sizeMb(8192).build())
                        .disks(Map.of("scsi0", DiskArgs.builder().size("40G").build()))
                        .cloudInit(CloudInitArgs.builder()
                                .user("debian")
                                .sshKeys(ctx.config().require("sshKey"))
                                .installGuestAgent(true)
                                .userData(USER_DATA)
                                .build())
                        .build());

        ctx.export("address", worker.ipv4Address());
    }
}
