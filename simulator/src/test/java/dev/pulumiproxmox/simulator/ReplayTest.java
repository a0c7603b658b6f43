package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pulumiproxmox.simulator.replay.Replay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayTest {
    private static final Map<String, String> EXCEPTIONS = Map.of(
            "04-template-clone.jsonl:38",
            "pvestatd happened to report while VM 900 was half created; the simulator's create took no time",
            "08-power-agent.jsonl:77",
            "a start task that had ended was still listed as running, as Proxmox had not yet noticed",
            "12-containers.jsonl:12",
            "pvestatd happened to report while container 101 was half created, before it had its host name",
            "12-containers.jsonl:121",
            "the total counts six tasks of earlier runs on the recorded node, which had used the same id");

    @Test
    void matchesWhatProxmoxAnswered() throws IOException {
        Path recordings = Path.of(System.getProperty("pve.reference"), "recordings");
        assumeTrue(Files.isDirectory(recordings));

        Replay replay = Replay.of(recordings);

        assertThat(EXCEPTIONS.keySet())
                .as(replay.report())
                .containsAll(replay.differences().keySet());
        assertThat(replay.matches()).isGreaterThanOrEqualTo(770);
    }

    @ParameterizedTest
    @CsvSource(
            textBlock =
                    """
            12-containers.jsonl, 126
            13-access.jsonl, 117
            14-firewall.jsonl, 130
            15-ha.jsonl, 109
            17-snapshots-and-volumes.jsonl, 105
            19-mappings.jsonl, 64
            """)
    void matchesTheRecordingOf(String file, int requests) throws IOException {
        Path recording = Path.of(System.getProperty("pve.reference"), "more", file);
        assumeTrue(Files.exists(recording));

        Replay replay = Replay.of(recording);

        assertThat(EXCEPTIONS.keySet())
                .as(replay.report())
                .containsAll(replay.differences().keySet());
        assertThat(replay.requests()).isEqualTo(requests);
    }

    /** The simulator leaves out replication jobs (lines 35 to 50, but for a destroy) and storage definitions (from 55). */
    @Test
    void matchesTheRecordingOfBackupJobs() throws IOException {
        Path recording = Path.of(System.getProperty("pve.reference"), "more", "16-backup-jobs.jsonl");
        assumeTrue(Files.exists(recording));

        Replay replay = Replay.of(recording);

        assertThat(replay.differences().keySet())
                .as(replay.report())
                .map(place -> Integer.parseInt(place.substring(place.indexOf(':') + 1)))
                .allMatch(line -> (line >= 35 && line <= 50 && line != 46) || line >= 55);
        assertThat(replay.requests()).isEqualTo(90);
    }

    /** The lines after 38 are about SDN, which the simulator leaves out. */
    @Test
    void matchesTheRecordingOfNodeNetworks() throws IOException {
        Path recording = Path.of(System.getProperty("pve.reference"), "more", "18-network.jsonl");
        assumeTrue(Files.exists(recording));

        Replay replay = Replay.of(recording);

        assertThat(replay.differences().keySet())
                .as(replay.report())
                .allMatch(place -> Integer.parseInt(place.substring(place.indexOf(':') + 1)) > 38);
        assertThat(replay.requests()).isEqualTo(94);
    }

    @Test
    void reportsEachPartOfAnAnswerThatDiffers(@TempDir Path folder) throws IOException {
        String nextId = "{'as':'admin','method':'GET','path':'/cluster/nextid',";
        String start = "{'as':'admin','method':'POST','path':'/nodes/pve1/qemu/7000/status/start','status':200,"
                + "'reason':'OK','body':{'data':'UPID:pve1:00000001:00000001:00000001:qmstart:7000:prov@pve!admin:'},";
        Files.writeString(
                folder.resolve("a.jsonl"),
                String.join(
                                "\n",
                                nextId + "'status':200,'reason':'OK','body':{'data':'100'}}",
                                nextId + "'status':500,'reason':'OK','body':{'data':'100'}}",
                                nextId + "'status':200,'reason':'Fine','body':{'data':'100'}}",
                                nextId + "'status':200,'reason':'OK','body':{'data':100}}",
                                start + "'task':{'exitstatus':'OK'}}")
                        .replace('\'', '"'));

        Replay replay = Replay.of(folder);

        assertThat(replay.matches()).isEqualTo(1);
        assertThat(replay.differences().values())
                .map(difference -> difference.substring(0, difference.indexOf(' ')))
                .containsExactly("status", "reason", "body", "exitstatus");
    }
}
