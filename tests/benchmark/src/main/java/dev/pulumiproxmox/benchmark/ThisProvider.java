package dev.pulumiproxmox.benchmark;

import java.nio.file.Path;
import java.util.List;

/** A release of this provider. */
record ThisProvider(Path home) implements Pulumi.Plugin {
    private static final String VM =
            """
            vm-%d:
              type: proxmox:VirtualMachine
              properties:
                node: pve1
                cloneFrom: { vmId: %d }
                cpu: { cores: 2 }
                disks: { scsi0: { size: 20G } }
                cloudInit:
                  user: debian
                  sshKeys: ["%s"]
                  networks: { net0: { ipv4: dhcp } }
            """;

    private static final String CONTAINER =
            """
            ct-%d:
              type: proxmox:Container
              properties:
                node: pve1
                fileId: %s
                osType: debian
                cpu: { cores: 2 }
                rootDisk: { storage: local-lvm, size: 20G }
                sshKeys: ["%s"]
                networks: { net0: { ipv4: dhcp } }
            """;

    @Override
    public List<String> providerNames() {
        return List.of(home.resolve("plugins").toString());
    }

    @Override
    public String resource(Job.Guest guest, int index) {
        return switch (guest) {
            case VM -> VM.formatted(index, Job.TEMPLATE, Job.SSH_KEY) + "      delivery: builtin\n";
            case VM_WITH_SEED -> VM.formatted(index, Job.TEMPLATE, Job.SSH_KEY);
            case CONTAINER -> CONTAINER.formatted(index, Job.OS_TEMPLATE, Job.SSH_KEY);
        };
    }

    /** The engine's parallelism is the only limit, as it is for bpg. */
    @Override
    public List<List<String>> setUp(Job job) {
        return List.of(List.of("config", "set", "proxmox:maxTasksPerNode", Integer.toString(job.parallelism())));
    }
}
