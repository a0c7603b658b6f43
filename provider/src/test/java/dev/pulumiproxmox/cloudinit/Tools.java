package dev.pulumiproxmox.cloudinit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs the outside programs that judge our output. */
final class Tools {
    private Tools() {}

    /** Skips the test if the probe fails, except in CI, where nothing may go untested. */
    static void assumeWorks(String... probe) throws IOException, InterruptedException {
        boolean works = start(probe)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                == 0;
        assumeTrue(works || System.getenv("CI") != null, String.join(" ", probe) + " does not work here");
    }

    static String run(String... command) throws IOException, InterruptedException {
        Process process = start(command).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private static ProcessBuilder start(String... command) {
        List<String> line = new ArrayList<>(List.of("env", "PATH=" + System.getenv("PATH") + ":/usr/sbin:/sbin"));
        line.addAll(List.of(command));
        return new ProcessBuilder(line).redirectErrorStream(true);
    }
}
