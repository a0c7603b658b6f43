package dev.pulumiproxmox.protocol.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PropertyPathTest {
    static Stream<Arguments> spellings() {
        return Stream.of(
                arguments("disks.scsi0.size", List.of("disks", "scsi0", "size")),
                arguments("tags[2]", List.of("tags", "2")),
                arguments("extraConfig[\"allow-x\"]", List.of("extraConfig", "allow-x")),
                arguments("headers[\"a.\\\"b\"].c", List.of("headers", "a.\"b", "c")));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void readsAndWritesPulumisNotation(String text, List<String> steps) {
        assertThat(PropertyPath.parse(text).steps()).isEqualTo(steps);
        assertThat(new PropertyPath(steps)).hasToString(text);
    }

    @ParameterizedTest
    @CsvSource({
        "disks, disks.scsi0.size, true",
        "disks.*.size, disks.scsi0.size, true",
        "disks[*].size, disks.scsi0.size, true",
        "disks.scsi0.size, disks.scsi0, false",
        "disks.scsi1, disks.scsi10, false",
    })
    void coversWhatLiesUnderIt(String above, String below, boolean covers) {
        assertThat(PropertyPath.parse(above).covers(PropertyPath.parse(below))).isEqualTo(covers);
    }
}
