package dev.pulumiproxmox.simulator.schema;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one parameter, or one option of a property string, accepts. */
public record Field(Type type, List<Check> checks, boolean isRequired, @Nullable String requires) {
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.\\d+|\\d+\\.|\\.\\d+|\\d+)([eE][+-]?\\d+)?");

    public enum Type {
        STRING,
        INTEGER,
        NUMBER,
        BOOLEAN,
        ARRAY
    }

    /** Says what is wrong with a value, or null. */
    public interface Check {
        @Nullable
        String problem(String value);
    }

    public static Field text() {
        return of(Type.STRING);
    }

    public static Field flag() {
        return of(Type.BOOLEAN);
    }

    public static Field integer() {
        return of(Type.INTEGER);
    }

    public static Field number() {
        return of(Type.NUMBER);
    }

    public static Field array() {
        return of(Type.ARRAY);
    }

    /** A repeated parameter, each of whose values {@code item} checks. */
    public static Field arrayOf(Field item) {
        return new Field(Type.ARRAY, item.checks, false, null);
    }

    public static Field oneOf(String choices) {
        List<String> allowed = Text.list(choices);
        return text().and(value -> allowed.contains(value)
                ? null
                : "value '%s' does not have a value in the enumeration '%s'"
                        .formatted(value, String.join(", ", allowed)));
    }

    public static Field matching(String regex) {
        var pattern = Pattern.compile(regex);
        return text().and(value -> pattern.matcher(value).matches() ? null : "value does not match the regex pattern");
    }

    /** Text that {@code format} checks, by throwing an {@link ApiError}. */
    public static Field formatted(Consumer<String> format) {
        return text().inFormat(format);
    }

    public Field inFormat(Consumer<String> format) {
        return and(value -> {
            try {
                format.accept(value);
                return null;
            } catch (ApiError e) {
                return "invalid format - " + e.describe() + "\n";
            }
        });
    }

    public Field min(long least) {
        return and(value -> Double.parseDouble(value) >= least ? null : "value must have a minimum value of " + least);
    }

    public Field max(long most) {
        return and(value -> Double.parseDouble(value) <= most ? null : "value must have a maximum value of " + most);
    }

    public Field minLength(int least) {
        return and(value -> value.length() >= least ? null : "value must be at least " + least + " characters long");
    }

    public Field maxLength(int most) {
        return and(value -> value.codePointCount(0, value.length()) <= most
                ? null
                : "value may only be " + most + " characters long");
    }

    public Field required() {
        return new Field(type, checks, true, requires);
    }

    public Field requiring(String other) {
        return new Field(type, checks, isRequired, other);
    }

    public @Nullable String problem(String value) {
        if (!hasType(value)) {
            return "type check ('%s') failed - got '%s'".formatted(Text.lower(type.name()), value);
        }
        for (Check check : checks) {
            String problem = check.problem(value);
            if (problem != null) {
                return problem;
            }
        }
        return null;
    }

    /** What is wrong with the values of an array, each under a name such as {@code map[0]}. */
    public Map<String, String> itemProblems(String name, List<String> values) {
        var problems = new HashMap<String, String>();
        for (int i = 0; i < values.size(); i++) {
            String item = name + "[" + i + "]";
            String problem = problem(values.get(i));
            if (problem != null) {
                problems.put(item, problem.replace("\n" + name + ".", "\n" + item + "."));
            }
        }
        return problems;
    }

    private boolean hasType(String value) {
        return switch (type) {
            case STRING, ARRAY -> true;
            case INTEGER -> INTEGER.matcher(value).matches();
            case NUMBER -> NUMBER.matcher(value).matches();
            case BOOLEAN -> value.equals("0") || value.equals("1");
        };
    }

    private static Field of(Type type) {
        return new Field(type, List.of(), false, null);
    }

    private Field and(Check check) {
        return new Field(type, Stream.concat(checks.stream(), Stream.of(check)).toList(), isRequired, requires);
    }
}
