package example;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.proxmox.ProxmoxFunctions;
import com.pulumi.proxmox.enums.SeedFormat;
import com.pulumi.proxmox.inputs.RenderCloudInitArgs;
import com.pulumi.proxmox.outputs.RenderCloudInitResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The content of the cluster-nodes example, for a VM that Kubernetes runs. */
public final class App {
    /** Also the host name: KubeVirt writes the meta-data itself. */
    private static final String NAME = "node-1";

    private static final String MAC = "02:00:00:00:00:01";

    private App() {}

    public static void main(String[] args) throws IOException {
        var userData = Files.readString(Path.of("user-data.yaml"));
        Pulumi.run(ctx -> stack(ctx, userData));
    }

    private static void stack(Context ctx, String userData) {
        var configDrive = ctx.config().getBoolean("configDrive").orElse(false);
        var seed = ProxmoxFunctions.renderCloudInit(RenderCloudInitArgs.builder()
                .format(configDrive ? SeedFormat.Configdrive : SeedFormat.Nocloud)
                .sshKey(ctx.config().require("sshKey"))
                .installGuestAgent(true)
                .packages("nfs-common")
                .network("net0", nic -> nic.ipv4("dhcp").mac(MAC))
                .userData(userData)
                .build());
        ctx.export(
                "manifest",
                seed.applyValue(documents -> Map.of(
                        "apiVersion",
                        "v1",
                        "kind",
                        "List",
                        "items",
                        List.of(secret(documents), virtualMachine(configDrive)))));
    }

    /** KubeVirt takes only small documents inline, so they go into a Secret. */
    private static Map<String, Object> secret(RenderCloudInitResult documents) {
        return Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Secret",
                "metadata",
                Map.of("name", NAME),
                "stringData",
                Map.of(
                        "userdata",
                        documents.userData(),
                        "networkdata",
                        documents.networkData().orElseThrow()));
    }

    private static Map<String, Object> virtualMachine(boolean configDrive) {
        var source = configDrive ? "cloudInitConfigDrive" : "cloudInitNoCloud";
        var secret = Map.of("name", NAME);
        var volumes = List.of(
                Map.of("name", "root", "containerDisk", Map.of("image", "quay.io/containerdisks/debian:12")),
                Map.of("name", "seed", source, Map.of("secretRef", secret, "networkDataSecretRef", secret)));
        var devices = Map.of(
                "disks", List.of(disk("root"), disk("seed")),
                "interfaces", List.of(Map.of("name", "default", "masquerade", Map.of(), "macAddress", MAC)));
        var instance = Map.of(
                "domain", Map.of("memory", Map.of("guest", "4Gi"), "devices", devices),
                "networks", List.of(Map.of("name", "default", "pod", Map.of())),
                "volumes", volumes);
        return Map.of(
                "apiVersion",
                "kubevirt.io/v1",
                "kind",
                "VirtualMachine",
                "metadata",
                Map.of("name", NAME),
                "spec",
                Map.of("runStrategy", "Always", "template", Map.of("spec", instance)));
    }

    private static Map<String, Object> disk(String name) {
        return Map.of("name", name, "disk", Map.of("bus", "virtio"));
    }
}
