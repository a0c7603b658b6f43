package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupJobTest extends ClusterTest {
    private static final String JOBS = "/cluster/backup";
    private static final String JOB = JOBS + "/nightly";

    @Test
    void goesFromAListToEveryGuestButTwo() {
        List.of(100, 101, 102).forEach(id -> pve.vm(id));
        declare("vmIds: [102, 100, 101]");
        assertThat(stack.set("job.vmIds", List.of(100, 101, 102)).preview().changes())
                .isEmpty();

        Run run = stack.remove("job.vmIds")
                .set("job.all", true)
                .set("job.exclude", List.of(101, 100))
                .up();

        assertThat(run.changes()).containsExactly("update job");
        assertThat(job().has("vmid")).isFalse();
        assertThat(pve.get("/cluster/backup-info/not-backed-up").findValuesAsText("vmid"))
                .containsExactly("100", "101");
        stack.assertSettled();
    }

    @Test
    void ownsOnlyItsOwnGuestsAndOptions() {
        List.of(100, 101, 102).forEach(id -> pve.vm(id));
        declare("vmIds: [100, 101], retention: {keepLast: 3}");
        pve.put(JOB, "vmid", "102;101,100", "prune-backups", "keep-last=3,keep-yearly=1", "mode", "stop");
        stack.assertSettled();

        stack.set("job.vmIds", List.of(100)).set("job.retention.keepLast", 5).up();

        assertThat(job().toString())
                .contains("\"100,102\"", "\"keep-last\":\"5\"", "\"keep-yearly\":\"1\"", "\"stop\"");
        assertThat(stack.run("destroy").errors()).contains("used by guest 102, which the program does not list");
    }

    @Test
    void aCountAndKeepAllDisplaceEachOther() {
        declare("all: true");
        pve.put(JOB, "prune-backups", "keep-all=1");

        stack.set("job.retention.keepLast", 3).up();
        assertThat(job().path("prune-backups")).hasToString("{\"keep-last\":\"3\"}");

        pve.put(JOB, "prune-backups", "keep-last=3,keep-daily=1");
        stack.set("job.retention", Values.yaml("keepAll: true")).up();
        assertThat(job().path("prune-backups")).hasToString("{\"keep-all\":1}");
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            keep-all=1               | keepLast: 2
            keep-all=1               | keepAll: true; keepLast: 2
            keep-last=3,keep-daily=2 | keepAll: true
            keep-last=3,keep-daily=2 | keepAll: true; keepLast: 5
            """)
    void anImportedRetentionComesBack(String imported, String retentions) {
        pve.post(JOBS, "id", "nightly", "schedule", "21:00", "all", true, "prune-backups", imported);
        JsonNode before = job().path("prune-backups");
        stack.importResource("job", "BackupJob", "nightly");
        stack.up();
        Splitter.on("; ").split(retentions).forEach(retention -> stack.set("job.retention", Values.yaml(retention))
                .up());

        stack.remove("job.retention").up();

        assertThat(job().path("prune-backups")).isEqualTo(before);
        stack.assertSettled();
    }

    @Test
    void doesNotClaimToKeepASelectionThatAnotherDisplaces() {
        List.of(100, 101).forEach(id -> pve.vm(id));
        pve.post(JOBS, "id", "nightly", "schedule", "21:00", "all", true, "exclude", 100);
        stack.importResource("job", "BackupJob", "nightly");
        stack.set("job.comment", "ours").up();

        Run run = stack.remove("job.exclude")
                .remove("job.all")
                .set("job.vmIds", List.of(101))
                .up();

        assertThat(run.warnings()).isEmpty();
        assertThat(job().has("exclude")).isFalse();
    }

    @Test
    void repairsAnotherSelection() {
        declare("exclude: [100]");
        pve.put(JOB, "vmid", 100);

        stack.up("--refresh");

        assertThat(job().toString())
                .contains("\"all\":1", "\"exclude\":\"100\"")
                .doesNotContain("vmid");
    }

    @Test
    void coversAPoolThatTheSameRunMakes() {
        stack.resource("job", "BackupJob", "{schedule: daily, pool: team}").resource("pool", "Pool", "name: team");

        assertThat(stack.preview().warnings()).isEmpty();
        stack.up();

        assertThat(pve.get(JOBS).findValuesAsText("pool")).containsExactly("team");
        stack.destroy();
        assertThat(pve.get(JOBS)).isEmpty();
    }

    @Test
    void importsAJobWithAGeneratedId() {
        pve.post(JOBS, "schedule", "21:00", "all", true, "compress", 1);

        stack.importResource("job", "BackupJob", pve.get(JOBS).at("/0/id").asText());

        assertThat(stack.text("job.compress")).isEqualTo("lzo");
        stack.assertSettled();
    }

    @Test
    void pathsOnTheNodesNeedTheRootLogin() {
        stack.resource(
                "job",
                "BackupJob",
                "{name: nightly, schedule: daily, all: true, script: /bin/true, tempDir: /tmp, dumpDir: /srv}");
        assertThat(stack.failingPreview().errors()).contains("script: ", "tempDir: ", "dumpDir: ", "root@pam");

        stack.env("PROXMOX_VE_API_TOKEN", null)
                .env("PROXMOX_VE_USERNAME", "root@pam")
                .env("PROXMOX_VE_PASSWORD", simulator.password())
                .up();

        assertThat(job().toString())
                .contains("\"script\":\"/bin/true\"", "\"tmpdir\":\"/tmp\"", "\"dumpdir\":\"/srv\"");
        stack.assertSettled();
    }

    @Test
    void warnsOfWhatWouldNeverBeBackedUp() {
        stack.resource("job", "BackupJob", "{schedule: '2020-01-01', vmIds: [100]}");

        assertThat(stack.preview().warnings()).contains("will never run", "guest 100, which the cluster does not have");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            all: false                                           | the job selects no guests
            vmIds: []                                            | keeps no job without a guest
            vmIds: [100], exclude: [101]                         | selects its guests by vmIds already
            pool: nope                                           | the cluster has no pool "nope"
            all: true, schedule: 0 2 * * *                       | cron's five fields do not work
            all: true, storage: local-lvm                        | does not take backup content. Use one of local
            all: true, storage: lcoal                            | Did you mean "local"
            all: true, node: pve4                                | the cluster has no node "pve4"
            all: true, name: 1st                                 | must start with a letter
            all: true, protection: true                          | only together with a storage
            all: true, storage: local, notesTemplate: '{{name}}' | no variable {{name}}
            all: true, fleecing: {enabled: true}                 | fleecing needs a storage
            all: true, retention: {keepLast: 0}                  | it would keep no backup
            all: true, retention: {keepAll: true, keepLast: 1}   | cannot be combined with a count
            all: true, comment: "a\\nb"                          | Use one line
            """)
    void failsInThePreview(String properties, String error) {
        stack.resource(
                "job",
                "BackupJob",
                "{" + (properties.contains("schedule") ? "" : "schedule: daily, ") + properties + "}");

        assertThat(stack.failingPreview().errors()).contains(error);
    }

    private void declare(String properties) {
        stack.resource("job", "BackupJob", "{name: nightly, schedule: '02:30', storage: local, " + properties + "}")
                .up();
    }

    private JsonNode job() {
        return pve.get(JOB);
    }
}
