package dev.pulumiproxmox.simulator.qemu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Runs the short helper programs: {@code qemu-img} and {@code xorriso}. */
final class Programs {
    private Programs() {}

    /** Returns what the program printed, which is also the error's text if it fails. */
    static String run(String... command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command[0] + " failed: " + output.strip());
        }
        return output;
    }
}
