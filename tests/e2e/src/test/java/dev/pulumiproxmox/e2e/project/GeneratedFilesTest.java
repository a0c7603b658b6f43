package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("cli")
class GeneratedFilesTest {
    @Test
    void theSchemaTheSdkAndTheReferenceAreCurrent() {
        Command.run(Project.ROOT, Project.tools(), "scripts/generate", "--check");
    }

    @Test
    void pulumiFindsNoFaultInTheSchema() {
        var check = Command.run(Project.ROOT, Project.tools(), "env", "pulumi", "schema", "check", "schema.json");

        assertThat(check.output()).isEmpty();
    }

    /** The generator appends an underscore to a name that Java reserves. */
    @Test
    void noNameInTheSdkIsEscaped() throws IOException {
        try (Stream<Path> files = Files.walk(Project.ROOT.resolve("sdk/java/src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readAllLines(file)).as("%s", file).noneMatch(line -> line.matches(".*\\w_\\(.*"));
            }
        }
    }
}
