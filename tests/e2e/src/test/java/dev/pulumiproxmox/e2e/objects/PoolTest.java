package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pools, and through them the life cycle that all objects share. */
class PoolTest extends ClusterTest {
    @Test
    void livesWithAVmInIt() {
        stack.resource("pool", "Pool", "{name: team, comment: ' One ', storages: [local-lvm]}")
                .resource("vm", "VirtualMachine", "{pool: '${pool.name}', started: false}");

        assertThat(stack.preview().warnings()).isEmpty();
        stack.up();

        assertThat(comment("team")).isEqualTo("One");
        assertThat(members("team")).containsExactly("100", "local-lvm");
        stack.assertSettled();
        stack.destroy();
        assertThat(pools()).isEmpty();
    }

    @Test
    void ownsOnlyTheStoragesThatItDeclares() {
        stack.resource("pool", "Pool", "{name: team, comment: One, storages: [local-lvm]}")
                .up();
        pve.put("/pools", "poolid", "team", "storage", "local");
        stack.assertSettled();

        Run run = stack.remove("pool.storages").remove("pool.comment").up();

        assertThat(run.diff("pool")).containsOnlyKeys("storages", "comment");
        assertThat(members("team")).containsExactly("local");
        assertThat(comment("team")).isEmpty();
        assertThat(stack.remove("pool").failingUp().errors()).contains("used by the storage local");
    }

    @Test
    void staysIfOneRunRenamesItsResourceAndItsSuccessorIsRefused() {
        stack.resource("pool", "Pool", "name: team")
                .option("pool", "deleteBeforeReplace", true)
                .up();
        pve.post("/pools", "poolid", "taken");

        Run run = stack.rename("pool", "renamed").set("renamed.name", "taken").failingUp("--skip-preview");

        assertThat(run.errors()).contains("already exists");
        assertThat(pools()).containsExactlyInAnyOrder("team", "taken");
    }

    @Test
    void repairsDrift() {
        stack.resource("pool", "Pool", "{name: team, comment: One, storages: [local-lvm, local]}")
                .up();
        pve.put("/pools", "poolid", "team", "comment", "Two", "storage", "local", "delete", 1);

        assertThat(stack.up("--refresh").diff("pool")).containsOnlyKeys("comment", "storages");

        assertThat(members("team")).containsExactly("local", "local-lvm");
        assertThat(comment("team")).isEqualTo("One");
    }

    @Test
    void nestsWithoutReferences() {
        stack.resource("c", "Pool", "name: a/b/c")
                .resource("b", "Pool", "name: a/b")
                .resource("a", "Pool", "name: a")
                .up();
        assertThat(pools()).containsExactly("a", "a/b", "a/b/c");

        stack.destroy();

        assertThat(pools()).isEmpty();
    }

    @Test
    void vmsJoinItWithoutAReference() {
        stack.resource("old", "VirtualMachine", "started: false").up();
        stack.set("old.pool", "team")
                .resource("new", "VirtualMachine", "{pool: team, started: false}")
                .resource("pool", "Pool", "name: team")
                .up();
        assertThat(members("team")).hasSize(2);

        stack.destroy();

        assertThat(pools()).isEmpty();
    }

    @Test
    void isDeclaredOnce() {
        stack.resource("one", "Pool", "name: team").resource("two", "Pool", "name: team");

        assertThat(stack.failingPreview().errors()).contains("are both the pool team");
    }

    @Test
    void secretsStaySecretThroughDriftAndRemoval() {
        stack.resource("pool", "Pool", "")
                .set("pool.name", Stack.secret("hidden-name"))
                .set("pool.comment", Stack.secret("hidden-comment"))
                .set("pool.storages", List.of("local", Stack.secret("local-lvm")))
                .up();
        pve.put("/pools", "poolid", "hidden-name", "comment", "hidden-edit", "storage", "local", "delete", 1);

        stack.refresh();
        assertThat(stack.storedState()).doesNotContain("hidden-", "local-lvm");
        simulator.faults().on("PUT", "/pools").answer(500, "no quorum");
        assertThat(stack.remove("pool.comment").failingUp().errors()).doesNotContain("hidden-");
        assertThat(stack.storedState()).doesNotContain("hidden-", "local-lvm");

        stack.up();
        assertThat(comment("hidden-name")).isEmpty();
        stack.assertSettled();
    }

    @Test
    void whatAFailedUpdateWroteIsRemovedWhenTheProgramGoesBack() {
        stack.resource("pool", "Pool", "name: team").up();
        simulator.faults().on("PUT", "/pools").answerAfterWork(500);
        stack.set("pool.storages", List.of("local")).failingUp();
        assertThat(members("team")).containsExactly("local");

        stack.remove("pool.storages").up("--refresh");

        assertThat(members("team")).isEmpty();
    }

    @Test
    void aPreviewWithAnUnknownNameShowsAReplacement() {
        stack.resource("pool", "Pool", "name: p100").up();
        stack.resource("vm", "VirtualMachine", "started: false").set("pool.name", "p${vm.vmId}");

        assertThat(stack.preview().op("pool")).isEqualTo("replace");
        assertThat(stack.up().changes()).containsExactly("create vm");
    }

    @Test
    void needsItsParentAndItsStorages() {
        assertThat(stack.resource("b", "Pool", "{name: a/b, storages: [local-lmv]}")
                        .failingPreview()
                        .errors())
                .contains("name: the cluster has no pool \"a\"", "Did you mean \"local-lvm\"?");
    }

    @Test
    void staysWhileAnotherVmIsInIt() {
        stack.resource("pool", "Pool", "{name: team, storages: [local]}").up();
        pve.vm(500, "pool", "team");
        simulator.requests().clear();

        assertThat(stack.remove("pool").failingUp().errors())
                .contains("The pool team cannot be deleted, since it is used by VM 500");

        assertThat(simulator.requests().writes()).isEmpty();
    }

    @Test
    void staysWhileABackupJobNamesIt() {
        stack.resource("pool", "Pool", "name: team").up();
        pve.post("/cluster/backup", "id", "theirs", "pool", "team", "schedule", "daily", "storage", "local");

        assertThat(stack.remove("pool").failingUp().errors()).contains("it is used by the backup job theirs");
    }

    @Test
    void waitsForAParentThatComesAfterSlowWork() {
        useCluster(cluster().taskTime(type -> Duration.ofSeconds(type.equals("qmcreate") ? 3 : 0)));

        stack.resource("child", "Pool", "name: a/b")
                .resource("vm", "VirtualMachine", "started: false")
                .resource("parent", "Pool", "{name: a, comment: '${vm.node}'}")
                .up();

        assertThat(pools()).containsExactlyInAnyOrder("a", "a/b");
    }

    @Test
    void failsInALaterPreviewIfAnotherPoolHasTheName() {
        stack.resource("first", "Pool", "name: first").up();
        pve.post("/pools", "poolid", "team", "comment", "Theirs");

        assertThat(stack.resource("pool", "Pool", "name: team").failingPreview().errors())
                .contains("pulumi import");
    }

    @Test
    void isImportedAndNeverAdopted() {
        pve.post("/pools", "poolid", "team", "comment", "Theirs");
        assertThat(stack.resource("pool", "Pool", "name: team").failingUp().errors())
                .contains("pulumi import proxmox:index:Pool pool 'team'");

        assertThat(stack.remove("pool").importResource("pool", "Pool", "team/").errors())
                .isEmpty();

        assertThat(stack.program().at("/resources/pool/properties/comment").asText())
                .isEqualTo("Theirs");
        stack.assertSettled();
        assertThat(simulator.requests().writes()).isEmpty();
        stack.set("pool.comment", "Ours").up();
        stack.remove("pool.comment").up();
        assertThat(comment("team")).isEqualTo("Theirs");
    }

    @Test
    void isResumedAfterAKill() {
        stack.resource("pool", "Pool", "{name: team, comment: One}");
        upKilledBeforeSaving(stack, "pool");
        assertThat(newStack().resource("pool", "Pool", "name: team").failingUp().errors())
                .contains("already exists");

        assertThat(stack.up().warnings()).isEmpty();

        assertThat(comment("team")).isEqualTo("One");
        stack.assertSettled();
    }

    @Test
    void isReplacedUnderItsOwnNameOnlyIfItIsDeletedFirst() {
        stack.resource("pool", "Pool", "name: team").up();
        simulator.requests().clear();

        assertThat(stack.failingUp("--replace=pool").errors()).contains("deleteBeforeReplace");
        assertThat(simulator.requests().writes()).isEmpty();

        stack.option("pool", "deleteBeforeReplace", true).up("--replace=pool");
        assertThat(pools()).containsExactly("team");
        assertThat(stack.set("pool.name", "other").up().op("pool")).isEqualTo("replace");
        assertThat(pools()).containsExactly("other");
    }

    private List<String> pools() {
        return pve.get("/pools").findValuesAsText("poolid");
    }

    private String comment(String pool) {
        return pve.get("/pools", "poolid", pool).path(0).path("comment").asText();
    }

    private List<String> members(String pool) {
        return pve.get("/pools", "poolid", pool)
                .path(0)
                .path("members")
                .valueStream()
                .map(member ->
                        member.path(member.has("vmid") ? "vmid" : "storage").asText())
                .sorted()
                .toList();
    }
}
