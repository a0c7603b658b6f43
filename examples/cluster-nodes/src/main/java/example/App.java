package example;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.core.Output;
import com.pulumi.proxmox.Image;
import com.pulumi.proxmox.ImageArgs;
import com.pulumi.proxmox.VirtualMachine;
import com.pulumi.proxmox.VirtualMachineArgs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

        var node = VirtualMachineArgs.builder()
                .cloneFrom(from -> from.vmId(template.vmId()))
                .cpu(cpu -> cpu.cores(2))
                .memory(memory -> memory.sizeMb(4096))
                .disk("scsi0", disk -> disk.size(40))
                // The guest installs these packages and those that user-data.yaml lists.
                .cloudInit(init -> init.sshKey(ctx.config().require("sshKey"))
                        .installGuestAgent(true)
                        .packages("nfs-common")
                        .userData(userData))
                .build();

        var addresses = IntStream.rangeClosed(1, 3)
                .mapToObj(number -> new VirtualMachine("node-" + number, node).address())
                .toList();
        ctx.export("addresses", Output.all(addresses));
    }

    private static VirtualMachine template(String imageUrl) {
        var image = new Image("debian", ImageArgs.builder().url(imageUrl).build());
        return new VirtualMachine(
                "template",
                VirtualMachineArgs.builder()
                        .template(true)
                        .disk("scsi0", disk -> disk.storage("local-lvm").fileId(image.fileId()))
                        .network("net0", nic -> nic.bridge("vmbr0"))
                        .build());
    }
}
