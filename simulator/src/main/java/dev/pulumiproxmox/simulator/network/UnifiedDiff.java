package dev.pulumiproxmox.simulator.network;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What {@code diff -u} prints below its two lines of file names. */
final class UnifiedDiff {
    private static final int CONTEXT = 3;

    private UnifiedDiff() {}

    static String between(List<String> old, List<String> edited) {
        List<String> lines = marked(old, edited);
        var diff = new StringBuilder();
        for (int start = 0, end = 0; start < lines.size(); start = end + 1) {
            end = start;
            while (end < lines.size() && isNearChange(lines, end)) {
                end++;
            }
            if (end > start) {
                diff.append("@@ -%s +%s @@\n".formatted(range(lines, start, end, "+"), range(lines, start, end, "-")));
                lines.subList(start, end).forEach(line -> diff.append(line).append('\n'));
            }
        }
        return diff.toString();
    }

    /** Every line of both files, after a space, a minus or a plus. */
    private static List<String> marked(List<String> old, List<String> edited) {
        int[][] common = new int[old.size() + 1][edited.size() + 1];
        for (int i = old.size() - 1; i >= 0; i--) {
            for (int j = edited.size() - 1; j >= 0; j--) {
                common[i][j] = old.get(i).equals(edited.get(j))
                        ? common[i + 1][j + 1] + 1
                        : Math.max(common[i + 1][j], common[i][j + 1]);
            }
        }
        var lines = new ArrayList<String>();
        for (int i = 0, j = 0; i < old.size() || j < edited.size(); ) {
            if (i < old.size() && j < edited.size() && old.get(i).equals(edited.get(j))) {
                lines.add(" " + old.get(i++));
                j++;
            } else if (i < old.size() && (j == edited.size() || common[i + 1][j] >= common[i][j + 1])) {
                lines.add("-" + old.get(i++));
            } else {
                lines.add("+" + edited.get(j++));
            }
        }
        return lines;
    }

    private static boolean isNearChange(List<String> lines, int at) {
        return lines.subList(Math.max(0, at - CONTEXT), Math.min(lines.size(), at + CONTEXT + 1)).stream()
                .anyMatch(line -> !line.startsWith(" "));
    }

    private static String range(List<String> lines, int start, int end, String otherFile) {
        Predicate<String> isInFile = line -> !line.startsWith(otherFile);
        return (lines.subList(0, start).stream().filter(isInFile).count() + 1) + ","
                + lines.subList(start, end).stream().filter(isInFile).count();
    }
}
