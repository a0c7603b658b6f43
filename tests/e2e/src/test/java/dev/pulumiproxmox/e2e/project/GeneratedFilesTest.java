package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(strings = {"typescript", "python", "go", "java", "yaml"})
    void everyResourceAndFunctionHasAnExampleIn(String language) throws IOException {
        JsonNode schema = Values.json(Files.readString(Project.ROOT.resolve("schema.json")));

        assertThat(Stream.of("resources", "functions")
                        .flatMap(kind -> schema.get(kind).valueStream()))
                .allSatisfy(
                        spec -> assertThat(spec.path("description").asText()).contains("```" + language + "\n"));
    }

    @Test
    void theJavadocShowsTheJavaExample() {
        assertThat(Project.ROOT.resolve("sdk/java/src/main/java/com/pulumi/proxmox/Volume.java"))
                .content()
                .contains("new Volume(\"data\"")
                .doesNotContain("{{%", "type: proxmox:Volume");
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
