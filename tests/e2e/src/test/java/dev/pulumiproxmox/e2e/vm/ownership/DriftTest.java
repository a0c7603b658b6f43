package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import org.junit.jupiter.api.Test;

class DriftTest extends VmTest {
    @Test
    void showsAndRepairsDeclaredValuesOnly() {
        create(PLAIN + "cpu: {cores: 2}\nstarted: true");
        pve.power(ID, "stop");
        String net0 = config().get("net0") + ",tag=7";
        pve.configure(ID, "cores", 4, "sockets", 2, "net0", net0, "scsi1", "local-lvm:1");
        pve.put(pve.path(ID) + "/resize", "disk", "scsi0", "size", "15G");

        assertThat(stack.preview().changes()).isEmpty();
        assertThat(stack.refresh().diff("vm")).containsOnlyKeys("cpu.cores", "started");
        assertThat(stack.number("vm.cpu.cores")).isEqualTo(4);
        assertThat(stack.up().diff("vm")).containsOnlyKeys("cpu.cores", "started");

        assertThat(config())
                .contains(entry("cores", "2"), entry("sockets", "2"), entry("net0", net0))
                .containsKey("scsi1");
        assertThat(stack.text("vm.disks.scsi0.size")).isEqualTo("15G");
        assertThat(pve.status(ID)).isEqualTo("running");
        stack.assertSettled();
    }

    @Test
    void bringsBackADeviceThatWasRemovedByHand() {
        create("networks: {net0: {vlan: 30}}");
        pve.configure(ID, "delete", "net0");

        stack.up("--refresh");

        assertThat(config().get("net0")).endsWith("tag=30");
        stack.assertSettled();
    }

    @Test
    void bringsBackAVmThatWasDeletedByHand() {
        create(PLAIN + "started: false");
        String uuid = stack.text("vm.uuid");
        pve.delete(pve.path(ID));

        assertThat(stack.set("vm.onBoot", true).failingUp().errors()).contains("VM 100 no longer exists", "--refresh");
        assertThat(stack.up("--refresh").changes()).containsExactly("delete vm", "create vm");

        assertThat(stack.text("vm.uuid")).isNotEqualTo(uuid);
        stack.assertSettled();
    }

    @Test
    void stillOwnsAValueThatARefreshFoundUnset() {
        pve.template(9000, "net0", "virtio,bridge=vmbr0,tag=10");
        create("{cloneFrom: {vmId: 9000}, networks: {net0: {vlan: 30}}}");
        pve.configure(ID, "net0", config().get("net0").replace(",tag=30", ""));

        assertThat(stack.refresh().diff("vm")).containsOnlyKeys("networks.net0.vlan");
        stack.remove("vm.networks.net0.vlan").up();

        assertThat(config().get("net0")).endsWith("tag=10");
    }
}
