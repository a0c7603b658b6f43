package dev.pulumiproxmox.cloudinit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The root file system of a test guest. Commands run in a throw-away copy of it that has no network. */
record GuestRoot(String path) {
    /** Skips the test if this machine cannot build or isolate the guest. */
    static GuestRoot ofDebian(String release) throws IOException, InterruptedException {
        String script = Path.of(System.getProperty("project.root"), "scripts", "guest-image")
                .toString();
        Tools.assumeWorks("unshare", "--mount", "--net", "true");
        Tools.assumeWorks(script, "--root", release);
        return new GuestRoot(lastLine(Tools.run(script, "--root", release)));
    }

    static void writeSeed(Seed seed, Path folder) throws IOException {
        for (Map.Entry<String, String> file :
                seed.documents().files(seed.format()).entrySet()) {
            Path path = folder.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue());
        }
    }

    /** Returns the output of the commands, which see {@code folder}'s subfolder {@code seed} as {@code /seed}. */
    String run(Path folder, String commands) throws Exception {
        String script =
                Path.of(GuestRoot.class.getResource("in-guest-root.sh").toURI()).toString();
        return Tools.run(
                "unshare",
                "--mount",
                "--net",
                "--uts",
                "--ipc",
                "--pid",
                "--fork",
                "bash",
                script,
                path,
                folder.toString(),
                commands);
    }

    static String lastLine(String output) {
        return output.lines().reduce((earlier, last) -> last).orElseThrow();
    }
}
