package dev.pulumiproxmox.e2e.guest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.Crypt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits the typed settings of a guest that has booted. */
class EditedGuestTest extends QemuGuestTest {
    private static final int VM = 120;
    private static final String MAC = "BC:24:11:00:00:01";
    private static final String KEYS = "/home/ops/.ssh/authorized_keys";
    private static final String HOST_KEY = "/etc/ssh/ssh_host_ed25519_key.pub";
    private static final String NEW_KEY =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIF+LJ2ZY+n0uL2ILQlecYbAws59idQZHcw83W5tjlt8F new";
    private static final String ADMINS_KEY =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAitfaVnJ8jeSdvuGckj/PdvwPALiFpFdbZbmSwZcs7s admin";

    /** The documents that release 0.1.0 made for {@link #declare}'s VM. */
    private static final Path OLD_SEED = Project.ROOT.resolve("tests/e2e/src/test/resources/seed-0.1.0");

    @TempDir
    Path folder;

    @Test
    void debian12OfAnEarlierReleaseTakesAllAtItsNextBoot() throws IOException {
        try (ImageServer server = serveDebian(12)) {
            declare(server)
                    .set("vm.cloudInit.delivery", "cdrom")
                    .set("vm.started", false)
                    .up();
        }
        putOldSeedInPlace();
        showingConsoles(() -> {
            stack.set("vm.started", true).up();
            String hostKey = afterFirstBoot();
            stack.forgetOutput("vm.__memory.seed.edits");
            simulator
                    .faults()
                    .on(request -> request.path().endsWith("/agent/exec"))
                    .answer(403, "Permission check failed");

            edit().set("vm.rebootOnChange", true).up();

            assertEdited(hostKey);
        });
    }

    @Test
    void debian13TakesItsLoginAtOnceAndItsNetworkAtItsNextBoot() throws IOException {
        try (ImageServer server = serveDebian(13)) {
            showingConsoles(declare(server)::up);
        }
        showingConsoles(() -> {
            String hostKey = afterFirstBoot();
            assertThat(read(VM, "/etc/netplan/50-cloud-init.yaml")).contains("192.0.2.10/24");

            edit().up();

            assertLogin();
            assertThat(stack.output("vm.pendingChanges"))
                    .isEqualTo(List.of(
                            "cloudInit.dnsServers",
                            "cloudInit.hostname",
                            "cloudInit.networks",
                            "cloudInit.searchDomains"));
            assertThat(stack.text("vm.ipv4Address")).isEqualTo("192.0.2.10");
            assertThat(addresses(VM, MAC)).contains("192.0.2.10/24");

            stack.set("vm.rebootOnChange", true).up();

            assertEdited(hostKey);
        });
    }

    private Stack declare(ImageServer server) {
        return stack.resource("debian", "Image", "url: " + server.url("debian.qcow2"))
                .resource(
                        "vm",
                        "VirtualMachine",
                        """
                        vmId: 120
                        name: vm
                        disks:
                          scsi0: { storage: local-lvm, fileId: "${debian.fileId}" }
                        networks:
                          net0: { bridge: vmbr0, mac: "BC:24:11:00:00:01" }
                        waitFor: cloudInit
                        cloudInit:
                          instanceId: iid-920f032d2c10ff1a43f0
                          user: ops
                          password: one
                          installGuestAgent: true
                          dnsServers: [192.0.2.53]
                          searchDomains: [old.example]
                          networks:
                            net0: { ipv4: 192.0.2.10/24, gateway4: 192.0.2.1 }
                          userData: |
                            #cloud-config
                            runcmd: [echo ran >>/ran]
                        """)
                .set("vm.cloudInit.sshKeys", List.of(SSH_KEY))
                .option("vm", "customTimeouts", PATIENCE);
    }

    private Stack edit() {
        return stack.set("vm.cloudInit.sshKeys", List.of(NEW_KEY))
                .set("vm.cloudInit.password", "two")
                .set("vm.cloudInit.hostname", "renamed")
                .set("vm.cloudInit.dnsServers", List.of("198.51.100.53"))
                .set("vm.cloudInit.searchDomains", List.of("new.example"))
                .set("vm.cloudInit.networks.net0", Map.of("ipv4", "198.51.100.20/24", "gateway4", "198.51.100.1"));
    }

    private void putOldSeedInPlace() throws IOException {
        assertThat(OLD_SEED.resolve("meta-data")).content().contains(stack.text("vm.cloudInit.instanceId"));
        Command.run(
                folder,
                Map.of(),
                "xorriso",
                "-as",
                "mkisofs",
                "-V",
                "cidata",
                "-J",
                "-r",
                "-o",
                "seed.iso",
                OLD_SEED.toString());
        String volume = pve.config(VM).get(stack.text("vm.cloudInit.slot")).split(",", -1)[0];
        Files.write(
                simulator.volume(pve.node(VM), volume).file().orElseThrow(),
                Files.readAllBytes(folder.resolve("seed.iso")));
    }

    /** Adds a key as the guest's administrator would, and returns the host key. */
    private String afterFirstBoot() {
        assertThat(read(VM, KEYS).lines()).containsExactly(SSH_KEY);
        assertPassword("one");
        assertThat(read(VM, "/etc/resolv.conf")).contains("nameserver 192.0.2.53");
        pve.post(pve.path(VM) + "/agent/file-write", "file", KEYS, "content", SSH_KEY + "\n" + ADMINS_KEY + "\n");
        return read(VM, HOST_KEY);
    }

    private void assertLogin() {
        assertThat(read(VM, KEYS).lines()).containsExactly(ADMINS_KEY, NEW_KEY);
        assertThat(read(VM, "/root/.ssh/authorized_keys")).doesNotContain(SSH_KEY);
        assertPassword("two");
    }

    private void assertEdited(String hostKey) {
        assertThat(read(VM, "/var/log/cloud-init.log").lines())
                .noneMatch(line -> line.matches("(?i).*boothooks.*error.*"));
        assertLogin();
        assertThat(addresses(VM, MAC))
                .filteredOn(address -> !address.contains(":"))
                .containsExactly("198.51.100.20/24");
        assertThat(read(VM, "/proc/net/route"))
                .as("a default route by 198.51.100.1")
                .contains("\t00000000\t016433C6\t");
        assertThat(read(VM, "/etc/resolv.conf"))
                .contains("nameserver 198.51.100.53", "search new.example")
                .doesNotContain("192.0.2.53", "old.example");
        assertThat(agent(VM, "get-host-name").at("/result/host-name").asText()).isEqualTo("renamed");
        assertThat(read(VM, HOST_KEY)).isEqualTo(hostKey);
        assertThat(read(VM, "/ran")).isEqualTo("ran\n");
        assertThat(run("cloud-init status --long; echo exit $?"))
                .contains("status: done\n")
                .endsWith("exit 0\n");
        assertThat(stack.output("vm.pendingChanges")).isEqualTo(List.of());
        assertThat(stack.text("vm.ipv4Address")).isEqualTo("198.51.100.20");
        stack.assertSettled();
        assertThat(stack.output("vm.pendingChanges")).isEqualTo(List.of());
    }

    private void assertPassword(String password) {
        String hash = read(VM, "/etc/shadow")
                .lines()
                .filter(line -> line.startsWith("ops:"))
                .findFirst()
                .orElseThrow()
                .split(":", -1)[1];
        assertThat(Crypt.crypt(password, hash)).isEqualTo(hash);
    }

    private String run(String script) {
        long process = pve.post(pve.path(VM) + "/agent/exec", "command", "/bin/sh", "input-data", script)
                .path("pid")
                .asLong();
        while (true) {
            JsonNode status = agent(VM, "exec-status", "pid", process);
            if (status.path("exited").asBoolean()) {
                return status.path("out-data").asText();
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(500));
        }
    }
}
