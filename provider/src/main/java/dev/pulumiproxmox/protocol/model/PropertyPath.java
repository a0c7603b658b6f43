package dev.pulumiproxmox.protocol.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The location of a value in a resource, such as {@code disks.scsi0.size}. A list index is a step made of digits. */
public record PropertyPath(List<String> steps) implements Comparable<PropertyPath> {
    public static final PropertyPath ROOT = new PropertyPath(List.of());

    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern INDEX = Pattern.compile("[0-9]+");
    private static final Pattern STEP = Pattern.compile("\\[\"((?:[^\"\\\\]|\\\\.)*)\"]|\\[([^]]*)]|([^.\\[]+)");

    public PropertyPath {
        steps = List.copyOf(steps);
    }

    public static PropertyPath of(String... steps) {
        return new PropertyPath(List.of(steps));
    }

    /** Reads Pulumi's own notation, in which a step of {@code *} matches any. */
    public static PropertyPath parse(String text) {
        List<String> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        while (step.find()) {
            steps.add(
                    step.group(1) != null
                            ? step.group(1).replace("\\\"", "\"")
                            : Objects.requireNonNullElse(step.group(2), step.group(3)));
        }
        return new PropertyPath(steps);
    }

    public PropertyPath child(String step) {
        String[] longer = steps.toArray(new String[steps.size() + 1]);
        longer[steps.size()] = step;
        return of(longer);
    }

    public PropertyPath index(int index) {
        return child(Integer.toString(index));
    }

    public PropertyPath parent() {
        return new PropertyPath(steps.subList(0, steps.size() - 1));
    }

    public String last() {
        return steps.get(steps.size() - 1);
    }

    /** Whether {@code other} is this path or lies under it. */
    public boolean covers(PropertyPath other) {
        if (other.steps.size() < steps.size()) {
            return false;
        }
        for (int i = 0; i < steps.size(); i++) {
            if (!steps.get(i).equals("*") && !steps.get(i).equals(other.steps.get(i))) {
                return false;
            }
        }
        return true;
    }

    public boolean overlaps(PropertyPath other) {
        return covers(other) || other.covers(this);
    }

    @Override
    public int compareTo(PropertyPath other) {
        return Arrays.compare(steps.toArray(String[]::new), other.steps.toArray(String[]::new));
    }

    // Paths are compared all the time, and a record's own two methods are slow until Java has optimised them.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PropertyPath path && steps.equals(path.steps);
    }

    @Override
    public int hashCode() {
        return steps.hashCode();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (String step : steps) {
            if (PLAIN.matcher(step).matches()) {
                text.append(text.isEmpty() ? "" : ".").append(step);
            } else if (INDEX.matcher(step).matches()) {
                text.append('[').append(step).append(']');
            } else {
                text.append("[\"").append(step.replace("\"", "\\\"")).append("\"]");
            }
        }
        return text.toString();
    }
}
