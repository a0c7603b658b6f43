package dev.pulumiproxmox.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** An outside program that a test has started. */
public final class Command {
    private static final int LIMIT_MINUTES = 20;

    /** How it ended. {@code output} is standard output, then standard error. */
    public record Result(int exitCode, String stdout, String output) {}

    private final List<String> words;
    private final Process process;
    private final Path stdout;
    private final Path stderr;

    /** The environment is added to ours, less any variable that could name the user's own cluster or Pulumi login. */
    public Command(Path directory, Map<String, String> environment, List<String> words) {
        this.words = words;
        try {
            stdout = Files.createTempFile("command", ".out");
            stderr = Files.createTempFile("command", ".err");
            var builder = new ProcessBuilder(words).directory(directory.toFile());
            builder.environment().keySet().removeIf(name -> name.matches("PROXMOX_VE_.*|PM_.*|PULUMI_(?!PROXMOX_).*"));
            builder.environment().putAll(environment);
            process = builder.redirectOutput(stdout.toFile())
                    .redirectError(stderr.toFile())
                    .start();
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a program that must succeed. */
    public static Result run(Path directory, Map<String, String> environment, String... words) {
        Result result = new Command(directory, environment, List.of(words)).await();
        assertThat(result.exitCode())
                .as("the exit code of %s, which printed%n%s", List.of(words), result.output())
                .isZero();
        return result;
    }

    public Result await() {
        try {
            if (!process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES)) {
                kill();
                throw new AssertionError(words + " did not end. It printed\n" + Files.readString(stderr));
            }
            String printed = Files.readString(stdout);
            var result = new Result(process.exitValue(), printed, printed + Files.readString(stderr));
            Files.delete(stdout);
            Files.delete(stderr);
            return result;
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    void interrupt() {
        run(Project.ROOT, Map.of(), "kill", "-INT", Long.toString(process.pid()));
    }

    /** {@code kill -9} for the program and all that it started. */
    void kill() {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }
}
