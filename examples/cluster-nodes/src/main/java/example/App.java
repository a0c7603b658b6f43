package example;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.core.Output;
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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;

/** Three nodes that get the guest agent and an NFS client at first boot, so the image needs no preparing. */
public final class App {
    private static final String DEBIAN =
            "https://cloud.debian.org/images/cloud/bookworm/latest/debian-12-genericcloud-amd64.qcow2";

    private App() {}

    public static void main(String[] args) throws IOException {
        var userData = Files.readString(Path.of("user-data.yaml"));
        Pulumi.run(ctx -> stack(ctx, userData));
    }

    private static void stack(Context ctx, String userData) {
        var template = template(ctx.config().get("imageUrl").orElse(DEBIAN));

        // The guest installs these packages and those that user-data.yaml lists.
        var cloudInit = CloudInitArgs.builder()
                .sshKeys(ctx.config().require("sshKey"))
                .installGuestAgent(true)
                .packages("nfs-common")
                .userData(userData)
                .build();
        var node = VirtualMachineArgs.builder()
                .cloneFrom(CloneFromArgs.builder().vmId(template.vmId()).build())
                .cpu(CpuArgs.builder().cores(2).build())
                .memory(MemoryArgs.builder().sizeMb(4096).build())
                .disks(Map.of("scsi0", DiskArgs.builder().size("40G").build()))
                .cloudInit(cloudInit)
                .build();

        var addresses = IntStream.rangeClosed(1, 3)
                .mapToObj(number -> new VirtualMachine("node-" + number, node))
                .map(vm -> vm.ipv4Address().applyValue(address -> address.orElse("")))
                .toList();
        ctx.export("addresses", Output.all(addresses));
    }

    private static VirtualMachine template(String imageUrl) {
        var image = new Image("debian", ImageArgs.builder().url(imageUrl).build());
        var root =
                DiskArgs.builder().storage("local-lvm").fileId(image.fileId()).build();
        return new VirtualMachine(
                "template",
                VirtualMachineArgs.builder()
                        .template(true)
                        .disks(Map.of("scsi0", root))
                        .networks(Map.of(
                                "net0", NetworkArgs.builder().bridge("vmbr0").build()))
                        .build());
    }
}
