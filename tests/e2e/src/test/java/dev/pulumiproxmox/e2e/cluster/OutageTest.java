package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ResourceState;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.core.Release;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A VM that cannot be reached, or may not be seen, is never taken to be gone. */
@Tag("long")
class OutageTest extends PlainHttpClusterTest {
    @Test
    void aVmOnANodeThatIsDownStaysInState() {
        vm("vmId: 162, node: pve3").up();
        simulator.nodeDown("pve3");

        assertThat(stack.run("refresh").errors()).contains("VM 162", "pve3 is unreachable");
        assertThat(stack.run("destroy").errors()).contains("pve3 is unreachable");
        assertThat(stack.resources()).containsExactly("vm");

        simulator.haMove(162, "pve2");
        stack.refresh();
        assertThat(stack.text("vm.node")).isEqualTo("pve2");
    }

    @Test
    void aRefreshSkipsANodeThatIsDownOnlyWhenAskedTo() {
        vm("node: pve3", "cloudInit: {user: ops}")
                .resource("seed", "CloudInitDisk", "{nodes: [pve3], storage: local, user: ops}")
                .resource("other", "VirtualMachine", "{node: pve1, cloudInit: {user: ops}}")
                .up();
        List<ResourceState> stranded = List.of(stack.state("vm"), stack.state("seed"));
        simulator.nodeDown("pve3");
        stack.set("other.cloudInit.user", "dev").set("other.description", "edited");
        assertThat(stack.failingUp("--refresh").errors()).contains("node pve3 is down", "skipUnreachableNodes");

        Run run = stack.env("PROXMOX_VE_SKIP_UNREACHABLE_NODES", "true").up("--refresh", "--skip-preview");

        assertThat(run.warnings()).contains("Node pve3 is unreachable, so vm was not refreshed", "so seed was not");
        assertThat(List.of(stack.state("vm"), stack.state("seed"))).isEqualTo(stranded);
        assertThat(pve.config(stack.number("other.vmId"))).containsEntry("description", "edited");
    }

    @Test
    void onlyTheFirstVmOfANodeThatIsDownWaitsForIt() {
        batch(stack, "web", 4, "node: pve3, started: false")
                .config("skipUnreachableNodes", true)
                .up();
        simulator.nodeDown("pve3");
        simulator.requests().clear();

        stack.refresh("--parallel=1");

        assertThat(simulator.requests().matching("GET", "/nodes/pve3/.+")).hasSize(5 + 3);
    }

    @Test
    void skippingNodesHidesNeitherAnEditOfTheirVmsNorAnEndpointThatIsDown() {
        vm("node: pve3").config("skipUnreachableNodes", true).up();

        simulator.nodeDown("pve3");
        assertThat(stack.refresh().warnings()).contains("Node pve3 is unreachable");
        assertThat(stack.set("vm.cpu.cores", 2).failingPreview().errors()).contains("node pve3 is unreachable");

        simulator.nodeDown("pve1");
        assertThat(stack.run("refresh").errors()).contains("is unreachable").doesNotContain("skipUnreachableNodes");
    }

    /** The CLI refreshes with the provider configuration in state, which is why the error says more than the key. */
    @Test
    @Tag("cli")
    void theRealCliSkipsANodeOnceTheSettingIsStored() {
        Stack cli = cli().resource("vm", "VirtualMachine", "{node: pve3, started: false}");
        cli.up("--skip-preview");
        simulator.nodeDown("pve3");
        cli.config("skipUnreachableNodes", true).resource("other", "VirtualMachine", "started: false");

        assertThat(cli.failingUp("--refresh", "--skip-preview").errors())
                .contains("one `pulumi up` that does not refresh");
        cli.up("--skip-preview");

        assertThat(cli.refresh("--skip-preview").warnings()).contains("Node pve3 is unreachable");
        assertThat(cli.resources()).containsExactlyInAnyOrder("vm", "other");
    }

    @Test
    void aGatewayTimeoutAddsExactlyOneDisk() {
        vm("node: pve2").up();
        var listing = simulator.faults().on("GET", "/nodes/pve2/storage").answer(596);
        var write = simulator.faults().on("POST", ".+/config").answerAfterWork(596);

        stack.set("vm.disks.scsi1", Map.of("storage", "local-lvm", "size", "5G"))
                .up();

        assertThat(List.of(listing.fired(), write.fired())).containsOnly(1);
        assertThat(allVolumes()).containsExactly("pve2 local-lvm:vm-100-disk-0");
        stack.assertSettled();
    }

    /** Each try can take 90 s, so the first that fails must say which node the run is waiting for. */
    @Test
    void aCreateNamesAnotherNodeThatDoesNotAnswer() {
        simulator.faults().on("GET", "/nodes/pve3/tasks").answer(596);

        Run run = vm("node: pve1, started: false").up("--skip-preview");

        assertThat(run.progress()).contains("list the tasks of node pve3: no answer, trying again");
    }

    @Test
    void aForbiddenVmIsAnErrorUntilItsIdIsFree() {
        vm("started: false").up();
        useToken("blind");

        for (String operation : List.of("refresh", "destroy")) {
            assertThat(stack.run(operation).errors()).contains("VM 100 exists, but this login may not see it");
        }
        assertThat(stack.set("vm.description", "x").failingUp().errors()).contains("may not see it");
        assertThat(stack.resources()).containsExactly("vm");

        pve.delete(pve.path(100));
        stack.refresh();
        assertThat(stack.resources()).isEmpty();
    }

    @Test
    void aHibernatedVmTakesNoUpdateButCanBeDestroyed() {
        vm("node: pve1, started: false", "cloudInit: {user: ops}").up();
        simulator.root().put(pve.path(100) + "/config", "lock", "suspended");

        assertThat(stack.set("vm.cpu.cores", 2).failingUp().errors()).contains("VM 100 is hibernated");

        stack.destroy();
        assertThat(guests()).isEmpty();
        assertThat(seeds()).isEmpty();
    }

    @Test
    void aTicketThatExpiresDuringACloneIsRenewed() {
        pve.template(9000);
        stack.env("PROXMOX_VE_API_TOKEN", null)
                .env("PROXMOX_VE_USERNAME", Simulator.USER)
                .env("PROXMOX_VE_PASSWORD", simulator.password());
        simulator.faults().task("qmclone").takes(Duration.ofMillis(400));
        simulator.faults().on("GET", ".+:qmclone:.+").after(simulator::expireTickets);

        vm(CLONE).up("--skip-preview");

        assertThat(simulator.requests().matching("POST", "/access/ticket")).hasSize(2);
        assertThat(clones()).isOne();
        stack.set("vm.tags", List.of("web")).up();
        stack.destroy();
        assertThat(guests()).isEmpty();
    }

    /** Its roles hold no Pool.Audit, so it cannot see which pool a VM is in. */
    @ParameterizedTest
    @EnumSource
    void aTokenOfOnePoolLivesThroughKillsAndLostReplies(Release release) {
        useCluster(cluster().release(release));
        pve.post("/pools", "poolid", "lab");
        pve.template(9000, "pool", "lab");
        useToken(
                "lab",
                "/pool/lab",
                "PVEVMAdmin",
                "/storage/local-lvm",
                "PVEDatastoreUser",
                "/storage/local",
                "PVEDatastoreAdmin",
                "/sdn/zones/localnetwork/vmbr0",
                "PVESDNUser");
        vm(CLONE, "pool: lab", "tags: [web]", "node: pve2", "cloudInit: {user: ops}");
        simulator.faults().task("qmclone").takes(Duration.ofMillis(400));
        assertThat(upKilledAfter(stack, 1, request -> request.path().endsWith("/clone")))
                .isTrue();

        stack.resource("plain", "VirtualMachine", "{pool: lab, tags: [db]}").up();

        assertThat(guests()).hasSize(2);
        stack.assertSettled();
        stack.set("vm.cloudInit.user", "dev").set("vm.cpu.cores", 2).up("--refresh");
        stack.assertSettled();
        assertThat(stack.text("vm.pool")).isEqualTo("lab");

        simulator.faults().on("DELETE", ".+/qemu/\\d+").times(2).loseReply();
        stack.destroy();
        assertThat(guests()).isEmpty();
        assertThat(seeds()).isEmpty();
    }
}
