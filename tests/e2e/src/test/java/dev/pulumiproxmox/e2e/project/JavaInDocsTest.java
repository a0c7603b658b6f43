package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the manual's Java against the installed SDK. A block is a whole class, or statements that may use ctx. */
@Tag("cli")
class JavaInDocsTest {
    private static final String STATEMENTS =
            """
            import static org.assertj.core.api.Assertions.assertThat;

            import com.pulumi.*;
            import com.pulumi.asset.*;
            import com.pulumi.core.*;
            import com.pulumi.proxmox.*;
            import com.pulumi.proxmox.Volume;
            import com.pulumi.proxmox.enums.*;
            import com.pulumi.proxmox.inputs.*;
            import com.pulumi.proxmox.outputs.*;
            import com.pulumi.resources.CustomResourceOptions;
            import com.pulumi.resources.CustomTimeouts;
            import dev.pulumiproxmox.simulator.*;
            import dev.pulumiproxmox.simulator.storage.*;
            import java.time.*;
            import java.util.*;

            class Snippet {
                void run(Context ctx) throws Exception {
            %s
                }
            }
            """;

    @TestFactory
    Stream<DynamicTest> compiles(@TempDir Path folder) throws IOException {
        Path classPath = folder.resolve("classpath");
        Command.run(
                Project.ROOT.resolve("examples/java"),
                Project.tools(),
                "mvn",
                "--quiet",
                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
                "-Dmdep.outputFile=" + classPath);
        String sdkAndSimulator =
                Files.readString(classPath) + File.pathSeparator + System.getProperty("java.class.path");
        List<String> options = List.of("-cp", sdkAndSimulator, "-d", folder.toString(), "-proc:none");
        return CodeBlock.all("java").stream()
                .filter(block -> !block.code().contains("@Doc(")) // Those show the provider's own source.
                .map(block -> DynamicTest.dynamicTest(block.place(), () -> {
                    var errors = new StringWriter();
                    boolean compiled = ToolProvider.getSystemJavaCompiler()
                            .getTask(errors, null, null, options, null, List.of(source(block.code())))
                            .call();
                    assertThat(compiled).as("%s", errors).isTrue();
                }));
    }

    private static JavaFileObject source(String code) {
        return new SimpleJavaFileObject(URI.create("string:///Snippet.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return code.matches("(?s).*\\bclass \\w+.*") ? code : STATEMENTS.formatted(code);
            }

            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return true;
            }
        };
    }
}
