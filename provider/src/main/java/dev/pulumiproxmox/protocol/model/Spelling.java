package dev.pulumiproxmox.protocol.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a user probably meant. */
public final class Spelling {
    private Spelling() {}

    public static Optional<String> nearest(String typed, Collection<String> names) {
        int tolerance = Math.max(2, typed.length() / 3);
        return names.stream()
                .filter(name -> Math.abs(name.length() - typed.length()) <= tolerance)
                .filter(name -> distance(typed, name) <= Math.min(tolerance, name.length() - 1))
                .min(Comparator.comparingInt((String name) -> distance(typed, name))
                        .thenComparing(name -> name));
    }

    /** The fix to offer for an unknown name: the nearest known name, or {@code otherwise} if none is near. */
    public static String suggest(String typed, Collection<String> names, String otherwise) {
        return nearest(typed, names)
                .map(name -> "Did you mean \"" + name + "\"?")
                .orElse(otherwise);
    }

    private static int distance(String first, String second) {
        String a = first.toLowerCase(Locale.ROOT);
        String b = second.toLowerCase(Locale.ROOT);
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int substituted = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(substituted, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
