package dev.pulumiproxmox.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** OpenTofu with bpg/terraform-provider-proxmox, on a local state file. */
record OpenTofu(Path tofu, Path provider) implements Tool {
    private static final String BPG = "terraform-provider-proxmox";

    private static final String HEADER =
            """
            terraform {
              required_providers {
                proxmox = { source = "bpg/proxmox" }
              }
            }
            provider "proxmox" {
              insecure = true
            }
            """;

    /** The last two settings stop it from changing what the template has, which this provider leaves alone. */
    private static final String VMS =
            """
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

    private static final String CONTAINERS =
            """
            resource "proxmox_virtual_environment_container" "ct" {
              count        = %d
              node_name    = "pve1"
              unprivileged = true
              operating_system {
                template_file_id = "%s"
                type             = "debian"
              }
              cpu { cores = 2 }
              disk {
                datastore_id = "local-lvm"
                size         = 20
              }
              network_interface { name = "eth0" }
              initialization {
                hostname = "ct-${count.index}"
                user_account { keys = ["%s"] }
                ip_config {
                  ipv4 { address = "dhcp" }
                }
              }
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
    public List<String> providerNames() {
        return List.of(BPG);
    }

    @Override
    public Map<String, String> prepare(Job job, Path folder, BenchmarkCluster cluster) throws IOException {
        Path plugins = Files.createDirectory(folder.resolve("plugins"));
        Files.createSymbolicLink(plugins.resolve(BPG), provider);
        String guests = job.guest() == Job.Guest.CONTAINER
                ? CONTAINERS.formatted(job.count(), Job.OS_TEMPLATE, Job.SSH_KEY)
                : VMS.formatted(job.count(), Job.TEMPLATE, Job.SSH_KEY);
        Files.writeString(folder.resolve("main.tf"), HEADER + guests);
        Path settings = Files.writeString(folder.resolve("settings.tfrc"), SETTINGS.formatted(plugins));
        return Map.of("TF_CLI_CONFIG_FILE", settings.toString());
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
