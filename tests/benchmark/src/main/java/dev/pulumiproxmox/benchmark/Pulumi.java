package dev.pulumiproxmox.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The Pulumi CLI with this provider, on a YAML program and a local state file.
 *
 * @param checkpoints whether the engine writes its whole state after each step, as it does by default
 */
record Pulumi(boolean checkpoints) implements Tool {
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
                    delivery: %s
                    user: debian
                    sshKeys: ["%s"]
                    networks: { net0: { ipv4: dhcp } }
            """;

    @Override
    public String providerName() {
        return "pulumi-resource-proxmox";
    }

    @Override
    public Map<String, String> prepare(Job job, Path folder, BenchmarkCluster cluster)
            throws IOException, InterruptedException {
        String delivery = job.builtinSeed() ? "builtin" : "cdrom";
        Files.writeString(
                folder.resolve("Pulumi.yaml"),
                IntStream.range(0, job.vms())
                        .mapToObj(i -> VM.formatted(i, Job.TEMPLATE, delivery, Job.SSH_KEY))
                        .collect(Collectors.joining("", "name: benchmark\nruntime: yaml\nresources:\n", "")));

        Map<String, String> variables = new HashMap<>(System.getenv());
        variables
                .keySet()
                .removeIf(name -> !name.matches("PULUMI_(HOME|SKIP_UPDATE_CHECK|DISABLE_.*|PROXMOX_JAVA_OPTS)"));
        variables.put("PULUMI_BACKEND_URL", "file://" + folder);
        variables.put("PULUMI_CONFIG_PASSPHRASE", "benchmark");
        variables.put("PULUMI_SKIP_CHECKPOINTS", Boolean.toString(!checkpoints));
        variables.put("PROXMOX_VE_TLS_FINGERPRINT", cluster.tlsFingerprint());

        // The engine's parallelism is the only limit, as it is for the peer.
        for (List<String> setUp : List.of(
                List.of("pulumi", "stack", "init", "benchmark"),
                List.of("pulumi", "config", "set", "proxmox:maxTasksPerNode", Integer.toString(job.parallelism())))) {
            BenchmarkRun.execute(setUp, folder, variables, providerName());
        }
        return variables;
    }

    @Override
    public List<String> command(Operation operation, Job job) {
        String words =
                switch (operation) {
                    case CREATE -> "up --yes";
                    case CREATE_WITHOUT_PREVIEW -> "up --yes --skip-preview";
                    case PREVIEW -> "preview --expect-no-changes";
                    case REFRESH -> "refresh --yes --skip-preview";
                    case DESTROY -> "destroy --yes --skip-preview";
                };
        return Stream.of(("pulumi " + words + " --non-interactive --parallel=" + job.parallelism()).split(" "))
                .toList();
    }
}
