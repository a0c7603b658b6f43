package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PayloadTest {
    @ParameterizedTest
    @CsvSource({"1, 4194304, 4194304", "4194304, 4194304, 4194304", "4194305, 4194304, 8388608", "5, 3, 6"})
    void padsWithZerosToWholeUnits(int length, int unit, int size) throws IOException {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) 7);
        byte[] expected = Arrays.copyOf(bytes, size);

        Payload payload = Payload.padded(bytes, unit);

        assertThat(payload.size()).isEqualTo(size);
        assertThat(payload.checksum()).isEqualTo(Checksum.sha256(expected));
        for (int attempt = 0; attempt < 2; attempt++) {
            try (InputStream sent = payload.source().open()) {
                assertThat(sent).hasBinaryContent(expected);
            }
        }
    }
}
