package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the recording of backup jobs does not show. */
class BackupJobsTest extends SimulatorFixture {
    private static final String JOBS = "/cluster/backup";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            21:00              | Wed Jan  1 21:00:00 2025
            mon..fri 02:30     | Thu Jan  2 02:30:00 2025
            Sat,sun            | Sat Jan  4 00:00:00 2025
            sat..mon 1,13:5    | Sat Jan  4 01:05:00 2025
            */15               | Wed Jan  1 12:15:00 2025
            8..17/4:00:30 UTC  | Wed Jan  1 12:00:30 2025
            sun *-1..7 4:00    | Sun Jan  5 04:00:00 2025
            quarterly          | Tue Apr  1 00:00:00 2025
            2020-1-1           | never
            24:00              | refused
            0 2 * * *          | refused
            nightly            | refused
            """)
    void findsTheNextRunOfASchedule(String schedule, String next) {
        long start = Instant.parse("2025-01-01T12:00:00Z").getEpochSecond();
        var found = new StringBuilder();

        String outcome = outcome(
                () -> found.append(admin.get("/cluster/jobs/schedule-analyze", "schedule", schedule, "starttime", start)
                        .at("/0/utc")
                        .asText("never")));

        assertThat(outcome.contains("invalid calendar event") ? "refused" : found.toString())
                .isEqualTo(next);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            prune-backups=keep-last=0             | "prune-backups":{"keep-all":1}
            prune-backups=keep-all=1,keep-last=2  | keep-all cannot be set together
            fleecing=1                            | 'storage' parameter is required
            protected=1                           | missing property required by 'protected'
            storage=local notes-template={{name}} | found unknown: variable 'name'
            exclude=101                           | "all":1
            all=1 vmid=100                        | all: option conflicts with option 'vmid'
            delete=vmid                           | vmid: property is missing
            """)
    void updatesAJob(String settings, String answer) {
        admin.post(JOBS, "id", "job", "schedule", "daily", "vmid", 100);

        String outcome = outcome(() -> admin.put(JOBS + "/job", params(settings)));

        assertThat(outcome.equals("accepted") ? admin.get(JOBS + "/job").toString() : outcome)
                .contains(answer);
    }

    @Test
    void purgingAGuestEndsItsExclusion() {
        create("memory=64");
        admin.post(JOBS, "id", "job", "schedule", "daily", "exclude", 100);
        assertThat(admin.get("/cluster/backup-info/not-backed-up").findValuesAsText("vmid"))
                .containsExactly("100");

        admin.delete(VM, "purge", true);

        assertThat(admin.get(JOBS + "/job").toString()).contains("\"all\":1").doesNotContain("exclude");
    }
}
