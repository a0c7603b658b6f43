package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Row;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Each list of a firewall has a digest of its own, which is repeated on every row. */
final class FirewallDigests {
    private FirewallDigests() {}

    static List<Row> added(List<Row> rows) {
        String digest = of(rows);
        return rows.stream().map(row -> row.with("digest", digest)).toList();
    }

    static void require(Call call, List<Row> rows) {
        ApiError.failIf(
                call.find("digest")
                        .filter(sent -> !sent.isEmpty() && !sent.equals(of(rows)))
                        .isPresent(),
                "detected modified configuration - file changed by other user? Try again.");
    }

    private static String of(List<Row> rows) {
        return Digests.sha1(rows.stream()
                .flatMap(row -> new TreeMap<>(row).entrySet().stream())
                .filter(value -> !value.getKey().equals("errors"))
                .map(value -> value.getKey() + ":" + value.getValue() + "\n")
                .collect(Collectors.joining()));
    }
}
