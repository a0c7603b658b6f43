package dev.pulumiproxmox.e2e.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A container has no UUID, yet it is told from any other that takes its id. */
class ContainerIdentityTest extends ContainerFixture {
    private static final String NIC = "name=eth0,bridge=vmbr0";

    @ParameterizedTest
    @ValueSource(strings = {"", "networks: {net0: {}}", "networks: {net0: {mac: 'BC:24:11:00:00:01'}}"})
    void leavesAloneALookalikeThatHasTakenItsId(String properties) {
        create(properties);
        destroyByHand(ID);
        byHand(ID, "hostname", "ct", "net0", NIC + ",hwaddr=BC:24:11:00:00:01");

        assertThat(stack.set("ct.cpu.cores", 2).failingUp().errors())
                .contains("is not the machine that this resource made");
        stack.destroy();

        assertNoWrite();
    }

    @Test
    void leavesAloneItsOwnCloneUnderItsId() {
        create("{started: false, networks: {net0: {}}}");
        pve.post(pve.path(ID) + "/clone", "newid", 200);
        destroyByHand(ID);
        pve.post(pve.path(200) + "/clone", "newid", ID);

        stack.destroy();

        assertNoWrite();
    }

    @Test
    void leavesAloneWhatAnotherStackHasMadeFromTheSameProgram() {
        create("{vmId: 100, networks: {net0: {mac: 'BC:24:11:00:00:01'}}}");
        destroyByHand(ID);
        newStack().program(stack.program()).up();

        stack.destroy();

        assertThat(pve.vmIds()).containsExactly(ID);
    }

    @Test
    void leavesAloneTheSuccessorOfAnImportedContainer() {
        stack.importResource("ct", "Container", String.valueOf(byHand(ID)));
        destroyByHand(ID);
        byHand(ID);

        stack.refresh();

        assertThat(stack.find("ct")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, true", "true, true"})
    void survivesEditsByHand(boolean notes, boolean nic) {
        // An earlier container with this id has left its destroy in the log.
        destroyByHand(byHand(ID));
        create("{description: Ours, networks: {net0: {}}}");
        if (notes) configure(ID, "description", "Theirs", "hostname", "other");
        if (nic) configure(ID, "net0", NIC);

        assertThat(stack.up("--refresh").changes()).doesNotContain("create ct");

        assertThat(config().get("description")).matches("Ours\n\n<!-- pulumi container 100 \\w+ -->\n");
        stack.assertSettled();
        stack.destroy();
        assertThat(pve.vmIds()).isEmpty();
    }

    @Test
    void saysSoWhenTheTokenCannotTell() {
        stack.env(
                "PROXMOX_VE_API_TOKEN",
                simulator.token("narrow", "/vms", "PVEVMAdmin", "/storage", "PVEDatastoreUser"));
        create("");
        configure(ID, "description", "Theirs");

        assertThat(stack.run("destroy").errors()).contains("has neither the identity line", "Sys.Audit");
        assertNoWrite();
    }

    @Test
    void isReplacedOnlyForItsId() {
        create("{vmId: 100, networks: {net0: {ipv4: 192.0.2.5/24}}}");

        Run run = stack.set("ct.vmId", 101).up();

        assertThat(run.changes()).containsExactly("delete-replaced ct", "replace ct", "create-replacement ct");
        assertThat(pve.vmIds()).containsExactly(101);
        stack.assertSettled();
    }

    @Test
    void refusesToRunBesideTheContainerThatItReplaces() {
        create("networks: {net0: {ipv4: 192.0.2.5/24}}");

        assertThat(stack.failingUp("--replace=ct").errors())
                .contains("the running container 100 has the same MAC or static address", "deleteBeforeReplace");
        assertNoWrite();
    }

    @Test
    void keepsASecretSecretInItsClonesAndAfterItLeaves() {
        declare("template: true")
                .set("ct.environment.TOKEN", Stack.secret("hunter2hunter2"))
                .resource("clone", "Container", "cloneFrom: {vmId: '${ct.vmId}'}")
                .up();
        assertThat(stack.isSecret("clone.environment.TOKEN")).isTrue();

        stack.remove("ct.environment").up("--refresh");

        assertThat(stack.storedState()).doesNotContain("hunter2hunter2");
    }

    @Test
    void isFoundAndImportedInBulk() {
        create("{hostname: cache, description: Notes, environment: {TOKEN: hunter2}, networks: {net0: {}}}");
        pve.vm(200);

        Stack lookups = newStack()
                .program(
                        """
        variables:
          one: {fn::invoke: {function: "proxmox:getContainer", arguments: {name: CACHE}}}
          all: {fn::invoke: {function: "proxmox:getContainers", arguments: {}}}
        outputs: {one: "${one}", all: "${all}"}
        """);
        lookups.up();

        assertThat(lookups.outputs().at("/one/description").asText()).isEqualTo("Notes");
        assertThat(lookups.outputs().at("/one/macAddresses/net0").asText())
                .isEqualTo(stack.text("ct.macAddresses.net0"));
        assertThat(lookups.storedState()).doesNotContain("hunter2");
        assertThat(lookups.outputs().at("/all/containers")).hasSize(1);
        assertThat(Values.json(lookups.outputs().at("/all/importFile").asText()).at("/resources/0"))
                .isEqualTo(Values.yaml("{type: 'proxmox:index:Container', name: cache, id: '100'}"));
    }

    @Test
    void theImportFileAvoidsTheNameThatYamlReserves() {
        byHand(200, "hostname", "pulumi");

        stack.program(
                        """
        variables:
          all: {fn::invoke: {function: "proxmox:getContainers", arguments: {}}}
        outputs: {file: "${all.importFile}"}
        """)
                .up();

        assertThat(Values.json(stack.outputs().path("file").asText()).findValuesAsText("name"))
                .containsExactly("pulumi-200");
    }

    @Test
    @Tag("cli")
    void livesThroughTheRealCli() {
        Stack real = cli().resource(
                        "ct",
                        "Container",
                        "{password: correct horse, mounts: {mp0: {path: /srv, size: 2}}, networks: {net0: {ipv4: dhcp}}}")
                .set("ct.fileId", FILE);
        real.up();
        real.set("ct.mounts.mp0.size", 3).set("ct.environment.MODE", "fast").up();
        real.assertSettled();
        assertThat(real.storedState()).doesNotContain("correct horse");
        assertThat(real.output("ct.pendingChanges")).isEqualTo(List.of("environment"));

        Stack imported = cli();
        assertThat(imported.importResource("ct", "Container", "100").succeeded())
                .isTrue();
        assertThat(imported.preview().changes()).isEmpty();

        real.destroy();
        assertThat(pve.vmIds()).isEmpty();
    }

    @Test
    void isNotCalledGoneForAnOldDestroyOnANodeThatWasOffline() {
        pve.post("/nodes/pve2/lxc", "vmid", ID, "ostemplate", FILE, "rootfs", "local-lvm:4");
        destroyByHand(ID);
        simulator.skip(Duration.ofMinutes(1));
        simulator.nodeDown("pve2");
        create("networks: {net0: {}}");
        simulator.nodeUp("pve2");
        configure(ID, "net0", NIC);

        stack.refresh();

        assertThat(stack.find("ct")).isPresent();
    }

    @Test
    void seesNoDriftInVariablesThatItsTokenMayNotRead() {
        create("environment: {A: b}");

        stack.env("PROXMOX_VE_API_TOKEN", simulator.token("reader", "/", "PVEAuditor"));

        stack.assertSettled();
    }
}
