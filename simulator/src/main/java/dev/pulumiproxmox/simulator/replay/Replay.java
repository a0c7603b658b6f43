package dev.pulumiproxmox.simulator.replay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The result of holding the simulator to a folder of answers that real Proxmox code gave.
 *
 * @param differences by {@code file:line}
 */
public record Replay(int requests, Map<String, String> differences) {
    /** Replays one recording, or all that are in a folder. */
    public static Replay of(Path recordings) throws IOException {
        if (!Files.exists(recordings)) {
            throw new IOException(recordings + " does not exist");
        }
        List<Path> files;
        try (var found = Files.walk(recordings, 1)) {
            files = found.filter(file -> file.toString().endsWith(".jsonl"))
                    .sorted()
                    .toList();
        }
        if (files.isEmpty()) {
            throw new IOException(recordings + " holds no .jsonl recordings");
        }
        int requests = 0;
        var differences = new LinkedHashMap<String, String>();
        for (Path file : files) {
            try (var fixtures = new Fixtures();
                    var cluster = new RecordedCluster(file.getFileName().toString())) {
                List<ObjectNode> lines = fixtures.adapt(Files.readString(file));
                List<Optional<String>> results = new Playback(cluster, lines).differences();
                for (int i = 0; i < results.size(); i++) {
                    String place = file.getFileName() + ":" + (i + 1);
                    results.get(i).ifPresent(difference -> differences.put(place, difference));
                }
                requests += lines.size();
            }
        }
        return new Replay(requests, differences);
    }

    public int matches() {
        return requests - differences.size();
    }

    public String report() {
        var report = new StringBuilder();
        differences.forEach((place, difference) -> report.append(place + ": " + difference + "\n"));
        return report + "%d of %d requests match".formatted(matches(), requests);
    }
}
