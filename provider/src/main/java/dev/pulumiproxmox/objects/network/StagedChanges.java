package dev.pulumiproxmox.objects.network;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.pulumiproxmox.objects.CreationMark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines that a node's staged network file adds to the applied one, and removes from it. Proxmox shows the applied
 * file only through this diff, which need not say to which interface a line belongs.
 */
record StagedChanges(Multiset<String> added, Multiset<String> removed) {
    /** Lines that name their interface, and so mean the same wherever they are. Proxmox sorts the file when it writes it. */
    private static final Pattern MOVABLE = Pattern.compile("(auto|iface|source|source-directory) .*|#.*");

    /** Reads a unified diff. Blank lines, the notice at the top of the file and our own marks are no change. */
    static StagedChanges parse(String diff) {
        List<String> added = new ArrayList<>();
        List<String> removed = new ArrayList<>();
        boolean isInNotice = false;
        for (String line :
                diff.lines().dropWhile(header -> !header.startsWith("@@")).toList()) {
            isInNotice =
                    line.startsWith("@@") ? line.matches("@@ -[01][, ].*") : isInNotice && line.matches(".?\\s*(#.*)?");
            if (!isInNotice && line.startsWith("+")) added.add(line.substring(1));
            if (!isInNotice && line.startsWith("-")) removed.add(line.substring(1));
        }
        return new StagedChanges(normalized(added), normalized(removed));
    }

    boolean isEmpty() {
        return isOnly(null, null);
    }

    /** Whether they are exactly this change of one interface, where null means that it does not exist. */
    boolean isOnly(@Nullable NodeInterface before, @Nullable NodeInterface after) {
        Multiset<String> kept = linesOf(after);
        return net().equals(new StagedChanges(kept, linesOf(before)).net())
                && Multisets.intersection(added, removed).stream()
                        .allMatch(line -> MOVABLE.matcher(line).matches() || kept.contains(line));
    }

    /** Whether they hold any part of this change. */
    boolean touch(NodeInterface before, @Nullable NodeInterface after) {
        StagedChanges change = new StagedChanges(linesOf(after), linesOf(before)).net();
        return !Collections.disjoint(change.added, added) || !Collections.disjoint(change.removed, removed);
    }

    /** Whether an interface exists only in the staged file. */
    boolean create(String name) {
        Predicate<String> isItsHeading = line -> line.startsWith("iface " + name + " ");
        return added.stream().anyMatch(isItsHeading) && removed.stream().noneMatch(isItsHeading);
    }

    /** The first few, for a message. */
    String describe() {
        StagedChanges shown = net().added.isEmpty() && net().removed.isEmpty() ? this : net();
        return Stream.concat(
                        shown.added.stream().map(line -> "+" + line),
                        shown.removed.stream().map(line -> "-" + line))
                .sorted(Comparator.comparing((String line) -> !line.startsWith("iface ", 1))
                        .thenComparing(Comparator.naturalOrder()))
                .limit(3)
                .collect(Collectors.joining("\", \"", "\"", "\""));
    }

    private StagedChanges net() {
        return new StagedChanges(Multisets.difference(added, removed), Multisets.difference(removed, added));
    }

    private static Multiset<String> linesOf(@Nullable NodeInterface each) {
        return normalized(each == null ? List.of() : each.lines());
    }

    private static Multiset<String> normalized(List<String> lines) {
        return lines.stream()
                .map(line -> CharMatcher.whitespace().trimAndCollapseFrom(CreationMark.removeFrom(line), ' '))
                .filter(line -> !line.matches("#?"))
                .collect(Collectors.toCollection(HashMultiset::create));
    }
}
