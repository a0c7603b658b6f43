package dev.pulumiproxmox.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.pulumiproxmox.pve.CallContext;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnpackerTest {
    private static final int FRAME = 32 << 20;

    @TempDir
    Path folder;

    @Test
    void aSmallFileThatUnpacksPastTheLimitIsRefusedBeforeAnythingIsWritten() throws IOException {
        try (var spool = new SparseTempFile(folder)) {
            assertThatThrownBy(() -> unpacker(129, Long.MAX_VALUE).into(spool))
                    .hasMessageStartingWith(
                            "url: it unpacks to more than the limit of 4096 MiB (200 times its packed size, and at least 4 GiB).");
            assertThat(spool.open()).isEmpty();
        }
    }

    @Test
    void theRoomOnTheStorageIsALimitToo() throws IOException {
        try (var spool = new SparseTempFile(folder)) {
            assertThatThrownBy(() -> unpacker(2, FRAME).into(spool))
                    .hasMessageContaining("larger than the 32 MiB that are free on its storage");
            assertThat(unpacker(1, FRAME).into(spool).size()).isEqualTo(FRAME);
        }
    }

    @Test
    void aMissingTemporaryFolderIsNotBlamedOnTheSource() {
        assertThatThrownBy(() -> new SparseTempFile(folder.resolve("gone")))
                .hasMessageContaining("point TMPDIR elsewhere");
    }

    private static Unpacker unpacker(int frames, long room) {
        byte[] frame = Zstd.compress(new byte[FRAME]);
        var packed = new ByteArrayOutputStream();
        for (int i = 0; i < frames; i++) packed.writeBytes(frame);
        byte[] bytes = packed.toByteArray();
        return new Unpacker(
                CallContext.NONE,
                ImageRules.URL,
                Compression.ZSTD,
                () -> new ByteArrayInputStream(bytes),
                bytes.length,
                room);
    }
}
