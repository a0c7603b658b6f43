package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("long")
class YamlInDocsTest extends ClusterTest {
    private static final Pattern PROGRAM = Pattern.compile("(?m)^(resources|variables):");

    static Stream<CodeBlock> programs() throws IOException {
        return CodeBlock.all("yaml").stream()
                .filter(block -> PROGRAM.matcher(block.code()).find());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("programs")
    void runsAndSettles(CodeBlock program) {
        stack.program(program.code().replaceAll("(url: \"?)https://\\S+/", "$1" + imageUrl("")));
        if (program.offline()) {
            assertThat(stack.check().errors()).isEmpty();
            return;
        }
        pve.post("/pools", "poolid", "lab");
        pve.template(9000, "name", "debian-12", "scsi0", "shared:10");
        simulator.addContainer(9001, "pve1").set("hostname", "cache");

        stack.up();
        stack.assertSettled();
        stack.destroy();

        assertThat(pve.vmIds()).containsExactly(9000, 9001);
    }
}
