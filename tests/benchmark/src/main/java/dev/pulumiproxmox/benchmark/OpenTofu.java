package dev.pulumiproxmox.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The peer: OpenTofu with bpg/terraform-provider-proxmox, on a local state file. */
record OpenTofu(Path tofu, Path provider) implements Tool {
    /** The last two settings stop it from changing what the template has, which this provider leaves alone. */
    private static final String PROGRAM =
            """
            terraform {
              required_providers {
                proxmox = { source = "bpg/proxmox" }
              }
            }
            provider "proxmox" {
              insecure = true
            }
            resource "proxmox_virtual_environment_vm" "vm" {
              count     = %d
              name      = "vm-${count.index}"
              node_name = "pve1"
              clone { vm_id = %d }
              cpu { cores = 2 }
              disk {
                interface    = "scsi0"
                datastore_id = "local-lvm"
                size         = 20
              }
              initialization {
                user_account {
                  username = "debian"
                  keys     = ["%s"]
                }
                ip_config {
                  ipv4 { address = "dhcp" }
                }
              }
              stop_on_destroy = true
              scsi_hardware   = "virtio-scsi-single"
              on_boot         = false
            }
            """;

    /** An override needs no {@code tofu init}, and so no registry. */
    private static final String SETTINGS =
            """
            provider_installation {
              dev_overrides { "bpg/proxmox" = "%s" }
            }
            """;

    @Override
    public String providerName() {
        return "terraform-provider-proxmox";
    }

    @Override
    public Map<String, String> prepare(Job job, Path folder, BenchmarkCluster cluster) throws IOException {
        Path plugins = Files.createDirectory(folder.resolve("plugins"));
        Files.createSymbolicLink(plugins.resolve(providerName()), provider);
        Files.writeString(folder.resolve("main.tf"), PROGRAM.formatted(job.vms(), Job.TEMPLATE, Job.SSH_KEY));
        Path settings = Files.writeString(folder.resolve("settings.tfrc"), SETTINGS.formatted(plugins));
        // bpg keeps the last VMID that it gave out in the temporary folder.
        return Map.of("TF_CLI_CONFIG_FILE", settings.toString(), "TMPDIR", folder.toString());
    }

    @Override
    public List<String> command(Operation operation, Job job) {
        String words =
                switch (operation) {
                    case CREATE, CREATE_WITHOUT_PREVIEW -> "apply -auto-approve";
                    case PREVIEW -> "plan -detailed-exitcode";
                    case REFRESH -> "apply -refresh-only -auto-approve";
                    case DESTROY -> "destroy -refresh=false -auto-approve";
                };
        return Stream.concat(
                        Stream.of(tofu.toString()),
                        Stream.of((words + " -no-color -input=false -parallelism=" + job.parallelism()).split(" ")))
                .toList();
    }
}
