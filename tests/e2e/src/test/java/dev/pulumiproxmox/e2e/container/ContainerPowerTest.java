package dev.pulumiproxmox.e2e.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Pending changes, reboots, migration and shutdown. */
class ContainerPowerTest extends ContainerFixture {
    @Test
    void reportsAPendingChangeAndSendsItOnce() {
        create("");

        stack.set("ct.dnsServers", List.of("192.0.2.53")).set("ct.memory.sizeMb", 1024);
        assertThat(stack.up().warnings())
                .startsWith("dnsServers: the change waits for a reboot of container 100")
                .doesNotContain("memory");
        stack.up("--refresh");

        assertThat(simulator.requests().writes()).hasSize(1);
        assertThat(stack.output("ct.pendingChanges")).isEqualTo(List.of("dnsServers"));
        stack.assertSettled();

        stack.set("ct.rebootOnChange", true).up();
        assertThat(stack.output("ct.pendingChanges")).isEqualTo(List.of());
        assertThat(pve.status(ID)).isEqualTo("running");
        stack.assertSettled();
    }

    @Test
    void doesNotRebootForWhatAnAdminLeftPending() {
        create("rebootOnChange: true");
        configure(ID, "tty", 1, "rootfs", config().get("rootfs") + ",acl=1");

        stack.set("ct.cpu.cores", 2).up("--refresh");

        assertThat(simulator.requests().matching("POST", POWER)).isEmpty();
        stack.assertSettled();
    }

    @Test
    void migratesARunningContainerOnlyIfItMayReboot() {
        create("mounts: {mp0: {path: /srv, size: 1}}");
        String data = simulator.dataId(ID, "mp0");

        assertThat(stack.set("ct.node", "pve2").failingUp("--skip-preview").errors())
                .contains("node: container 100 runs, and must stop to move to node pve2", "rebootOnChange");
        assertNoWrite();
        stack.set("ct.rebootOnChange", true).up();

        assertThat(pve.node(ID)).isEqualTo("pve2");
        assertThat(pve.status(ID)).isEqualTo("running");
        assertThat(simulator.dataId(ID, "mp0")).isEqualTo(data);
        assertThat(config().get("description")).doesNotContain("Pulumi is still");
        stack.assertSettled();
    }

    @Test
    void startsAgainWhenTheChangeFails() {
        create("rebootOnChange: true");
        simulator.faults().task("vzmigrate").fails("no route to host");

        assertThat(stack.set("ct.node", "pve2").failingUp().errors()).contains("no route to host");

        assertThat(pve.status(ID)).isEqualTo("running");
    }

    @Test
    void startsAContainerThatAKilledRunHasStopped() {
        create("rebootOnChange: true");
        assertThat(upKilledAfter(stack.set("ct.ttyCount", 1), 1, request -> request.path()
                        .endsWith("/shutdown")))
                .isTrue();

        stack.remove("ct.ttyCount").up("--refresh");

        assertThat(pve.status(ID)).isEqualTo("running");
        stack.assertSettled();
    }

    @Test
    @Tag("long")
    void cutsAContainerOffOnlyWhenTheProgramSaysSo() {
        create("{rebootOnChange: true, startup: {downDelaySeconds: 1}}");
        simulator.guests().container(ID).ignoresShutdown();

        assertThat(stack.set("ct.ttyCount", 1).failingUp().errors())
                .contains("forceStopAfter: container 100 did not shut down within 1 s");
        assertThat(pve.status(ID)).isEqualTo("running");

        assertThat(stack.set("ct.forceStopAfter", 1).up().warnings()).contains("was cut off");
        assertThat(pve.status(ID)).isEqualTo("running");
        stack.assertSettled();
    }

    @Test
    void waitsForAnAddressFromDhcp() {
        simulator.guests().container(ID).addressesAfter(Duration.ofMillis(300), "198.51.100.9/24");

        create("networks: {net0: {ipv4: DHCP}}");

        assertThat(stack.text("ct.ipv4Address")).isEqualTo("198.51.100.9");
        stack.set("ct.networks.net0.ipv4", "192.0.2.7/24").up();
        assertThat(stack.output("ct.ipv4Addresses")).isEqualTo(Map.of("net0", List.of("192.0.2.7")));
        stack.assertSettled();
    }

    @Test
    void takesBackAPendingValueThatLeavesTheProgram() {
        create("environment: {A: first}");
        stack.set("ct.environment.A", "second")
                .set("ct.dnsServers", List.of("192.0.2.53"))
                .up();

        stack.remove("ct.environment").remove("ct.dnsServers").up();

        assertThat(stack.output("ct.pendingChanges")).isEqualTo(List.of("environment"));
        pve.power(ID, "reboot");
        assertThat(config()).doesNotContainKeys("env", "nameserver");
        stack.assertSettled();
    }

    @Test
    void rebootsForAnOptionOfANicThatProxmoxOnlyStores() {
        create("networks: {net0: {}}");
        assertThat(stack.set("ct.networks.net0.mtu", 1400).up().warnings())
                .contains("networks.net0.mtu: the change waits for a reboot");

        stack.set("ct.rebootOnChange", true)
                .set("ct.networks.net0.trunks", List.of(10))
                .up();

        assertThat(simulator.requests().matching("POST", POWER)).hasSize(2);
        stack.assertSettled();
    }

    @Test
    void waitsForDhcpBesideAStaticAddress() {
        simulator.guests().container(ID).addressesAfter(Duration.ofMillis(300), "198.51.100.9/24");

        create("networks: {net0: {ipv4: dhcp}, net1: {ipv4: 192.0.2.7/24}}");

        assertThat(stack.output("ct.ipv4Addresses.net0")).isEqualTo(List.of("198.51.100.9"));
    }
}
