package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskLogTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            transferred 1.0 GiB of 10.0 GiB (10.02%)                     | 10%
            65536K ........ ........ ........ ........ 37% 50.0M 4s      | 37%
            drive-scsi0: transferred 2.0 GiB of 2.0 GiB (100.00%) in 9s  | 100%
            downloading http://example.com/debian-12%20final.iso to /x   |
            """)
    void percentagesAreFound(String line, String percentage) {
        assertThat(logOf(line).percentage()).isEqualTo(Optional.ofNullable(percentage));
    }

    @Test
    void aVagueStatusIsExplainedFromTheLog() {
        TaskLog log = logOf(
                "2026-01-01 10:00:00 starting migration of VM 100 to node 'pve2'",
                "2026-01-01 10:00:01 can't migrate local disk 'local:iso/a.iso': local cdrom image",
                "2026-01-01 10:00:01 ERROR: migration aborted (duration 00:00:01): check log",
                "TASK ERROR: migration aborted");
        assertThat(log.reason("migration aborted"))
                .isEqualTo("migration aborted (can't migrate local disk 'local:iso/a.iso': local cdrom image)");
        assertThat(log.reason("VM is locked (backup)")).isEqualTo("VM is locked (backup)");
    }

    @Test
    void linksLoseTheirKeys() {
        assertThat(logOf("ERROR 403 for 'https://me:pw@example.com/a.iso?sig=KEY'")
                        .reason("download failed: exit code 8"))
                .isEqualTo("download failed: exit code 8 (ERROR 403 for 'https://example.com/a.iso')");
    }

    private static TaskLog logOf(String... lines) {
        var log = new TaskLog();
        List.of(lines).forEach(log::add);
        return log;
    }
}
