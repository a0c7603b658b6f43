package dev.pulumiproxmox.benchmark;

import java.nio.file.Path;
import java.util.List;

/** bpg/terraform-provider-proxmox behind Pulumi's Terraform bridge, with the same settings as in {@link OpenTofu}. */
record BridgedBpg(Path home, Path bpg) implements Pulumi.Plugin {
    private static final String VM =
            """
            vm-%1$d:
              type: proxmox:index/virtualEnvironmentVm:VirtualEnvironmentVm
              properties:
                name: vm-%1$d
                nodeName: pve1
                clone: { vmId: %2$d }
                cpu: { cores: 2 }
                disks: [{ interface: scsi0, datastoreId: local-lvm, size: 20 }]
                initialization:
                  userAccount: { username: debian, keys: ["%3$s"] }
                  ipConfigs: [{ ipv4: { address: dhcp } }]
                stopOnDestroy: true
                scsiHardware: virtio-scsi-single
                onBoot: false
            """;

    private static final String CONTAINER =
            """
            ct-%1$d:
              type: proxmox:index/virtualEnvironmentContainer:VirtualEnvironmentContainer
              properties:
                nodeName: pve1
                unprivileged: true
                operatingSystem: { templateFileId: "%2$s", type: debian }
                cpu: { cores: 2 }
                disk: { datastoreId: local-lvm, size: 20 }
                networkInterfaces: [{ name: eth0 }]
                initialization:
                  hostname: ct-%1$d
                  userAccount: { keys: ["%3$s"] }
                  ipConfigs: [{ ipv4: { address: dhcp } }]
            """;

    @Override
    public List<String> providerNames() {
        return List.of("pulumi-resource-terraform-provider", "terraform-provider-proxmox");
    }

    @Override
    public String resource(Job.Guest guest, int index) {
        return guest == Job.Guest.CONTAINER
                ? CONTAINER.formatted(index, Job.OS_TEMPLATE, Job.SSH_KEY)
                : VM.formatted(index, Job.TEMPLATE, Job.SSH_KEY);
    }

    @Override
    public List<List<String>> setUp(Job job) {
        return List.of(
                List.of("package", "add", "terraform-provider@1.0.0", bpg.toString()),
                List.of("config", "set", "proxmox:insecure", "true"));
    }
}
