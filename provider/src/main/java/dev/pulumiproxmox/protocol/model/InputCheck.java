package dev.pulumiproxmox.protocol.model;

import com.google.common.base.CharMatcher;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a program's values against their record, and normalizes their spelling: a number given for a text becomes
 * text, and slots and choices get their proper letter case. An invalid value becomes unknown, so that later checks skip
 * it.
 */
public final class InputCheck {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?[0-9]{1,18}(\\.[0-9]{1,18})?");
    private static final Map<String, Boolean> BOOLEANS = Map.of(
            "true", true, "yes", true, "on", true, "1", true, "false", false, "no", false, "off", false, "0", false);
    private static final int LONGEST_QUOTE = 60;

    private final Set<PropertyPath> secrets;
    private final Problems problems;

    private InputCheck(Set<PropertyPath> secrets, Problems problems) {
        this.secrets = new HashSet<>(secrets);
        this.problems = problems;
    }

    public static <T extends Record> Props<T> run(Props<T> given, Problems problems) {
        InputCheck check = new InputCheck(given.withDeclaredSecrets().secrets(), problems);
        Value.Fields tree = check.object(given.tree(), given.type(), PropertyPath.ROOT);
        return new Props<>(given.type(), tree, check.secrets).withDeclaredSecrets();
    }

    private Value.Fields object(Value.Fields given, Class<?> type, PropertyPath path) {
        Map<String, Property> properties = Property.allOf(type);
        Map<String, Value> checked = new LinkedHashMap<>();
        given.fields().forEach((name, value) -> {
            Property property = properties.get(name);
            if (property != null) {
                checked.put(name, value(value, property.shape(), property, path.child(name)));
            } else if (!name.startsWith("__")) {
                String choices =
                        properties.size() > 25 ? "Remove it" : "Use one of " + String.join(", ", properties.keySet());
                problems.error(
                        path.child(name),
                        "there is no such property",
                        Spelling.suggest(name, properties.keySet(), choices));
            }
        });
        properties.forEach((name, property) -> {
            if (property.required() && !checked.containsKey(name)) {
                problems.error(path.child(name), "it is required", "Add it");
            }
        });
        return new Value.Fields(checked);
    }

    private Value value(Value value, Shape shape, Property property, PropertyPath path) {
        if (value instanceof Value.Unknown) {
            return value;
        } else if (shape instanceof Shape.Nested nested) {
            return value instanceof Value.Fields fields
                    ? object(fields, nested.type(), path)
                    : refuse(value, path, "is not an object", "Give an object with " + firstNames(nested));
        } else if (shape instanceof Shape.MapOf map) {
            return value instanceof Value.Fields fields
                    ? entries(fields, map, property, path)
                    : refuse(
                            value,
                            path,
                            "is not a map",
                            property.find(Keys.class)
                                    .map(keys -> "Give a map. " + keys.fix() + " as keys")
                                    .orElse("Give a map"));
        } else if (shape instanceof Shape.ListOf list) {
            if (!(value instanceof Value.Items items)) {
                return refuse(value, path, "is not a list", "Put it in brackets");
            }
            return new Value.Items(IntStream.range(0, items.items().size())
                    .mapToObj(i -> value(items.items().get(i), list.item(), property, path.index(i)))
                    .toList());
        } else if (shape instanceof Shape.Choice choice) {
            String typed = Objects.requireNonNullElse(scalarText(value), "").strip();
            return choice.values().stream()
                    .filter(typed::equalsIgnoreCase)
                    .findFirst()
                    .<Value>map(Value.Text::new)
                    .orElseGet(() -> refuse(
                            value,
                            path,
                            "is not one of its values",
                            "Use one of " + String.join(", ", choice.values())));
        }
        return switch ((Shape.Scalar) shape) {
            case TEXT -> text(value, property, path);
            case INTEGER, NUMBER -> number(value, shape == Shape.Scalar.INTEGER, property, path);
            case BOOLEAN -> bool(value, path);
            case ASSET ->
                new Value.Text(Props.ASSET_SIGNATURE).equals(value.children().get(Props.SIGNATURE_KEY))
                        ? value
                        : refuse(value, path, "is not an asset", "Give a file asset, such as fn::fileAsset in YAML");
        };
    }

    private Value entries(Value.Fields given, Shape.MapOf map, Property property, PropertyPath path) {
        Keys keys = property.find(Keys.class).orElse(null);
        Map<String, Value> checked = new LinkedHashMap<>();
        given.fields().forEach((typed, entry) -> {
            String key = keys == null ? typed : typed.strip().toLowerCase(Locale.ROOT);
            if (keys != null && !key.matches(keys.value())) {
                problems.error(path.child(shorten(typed)), "there is no such slot or key", keys.fix());
            } else if (checked.containsKey(key)) {
                problems.error(path.child(key), "it is given twice, in different letter case", "Keep one");
            } else {
                moveSecrets(path.child(typed), path.child(key));
                checked.put(key, value(entry, map.entry(), property, path.child(key)));
            }
        });
        return new Value.Fields(checked);
    }

    private void moveSecrets(PropertyPath from, PropertyPath to) {
        if (!from.equals(to) && secrets.stream().anyMatch(from::covers)) {
            secrets.add(to);
        }
    }

    private Value text(Value value, Property property, PropertyPath path) {
        String text = scalarText(value);
        if (text == null) {
            return refuse(value, path, "is not text", "Give a string");
        }
        Matches form = property.find(Matches.class).orElse(null);
        if (form == null) {
            return new Value.Text(text);
        }
        // Text that was read from a file ends in a line break, which is never meant as part of a value with a fixed
        // pattern.
        String bare = text.replace("\uFEFF", "");
        bare = form.keepsSpaces() ? CharMatcher.anyOf("\r\n").trimFrom(bare) : bare.strip();
        return bare.length() <= 4096 && bare.matches(form.value())
                ? new Value.Text(bare)
                : refuse(value, path, "is not valid here", form.fix());
    }

    private Value number(Value value, boolean whole, Property property, PropertyPath path) {
        Value parsed = value instanceof Value.Text text
                        && DECIMAL.matcher(text.value().strip()).matches()
                ? new Value.Num(Double.parseDouble(text.value()))
                : value;
        if (!(parsed instanceof Value.Num number)
                || !Double.isFinite(number.value())
                || (whole && number.value() % 1 != 0)) {
            return whole
                    ? refuse(value, path, "is not a whole number", "Give digits alone, with no unit")
                    : refuse(value, path, "is not a number", "Give a number, with no unit");
        }
        double min = property.find(Range.class).map(Range::min).orElse(Double.NEGATIVE_INFINITY);
        double max = property.find(Range.class).map(Range::max).orElse(Double.POSITIVE_INFINITY);
        if (whole) {
            min = Math.max(min, Integer.MIN_VALUE);
            max = Math.min(max, Integer.MAX_VALUE);
        }
        if (number.value() < min) {
            return refuse(value, path, "is too small", "Use " + new Value.Num(min).text() + " or more");
        }
        return number.value() > max
                ? refuse(value, path, "is too large", "Use " + new Value.Num(max).text() + " or less")
                : number;
    }

    private Value bool(Value value, PropertyPath path) {
        Boolean meant = BOOLEANS.get(
                Objects.requireNonNullElse(scalarText(value), "").strip().toLowerCase(Locale.ROOT));
        return meant == null ? refuse(value, path, "is not a boolean", "Use true or false") : new Value.Bool(meant);
    }

    private Value refuse(Value value, PropertyPath path, String cause, String fix) {
        String text = secrets.stream().anyMatch(path::overlaps) ? null : scalarText(value);
        String subject = text == null
                ? "the value"
                : '"' + shorten(text).replace("\n", "\\n").replace("\r", "\\r") + '"';
        problems.error(path, subject + " " + cause, fix);
        return Value.UNKNOWN;
    }

    private static String shorten(String text) {
        return text.length() <= LONGEST_QUOTE ? text : text.substring(0, LONGEST_QUOTE) + "...";
    }

    private static String firstNames(Shape.Nested nested) {
        return "properties such as "
                + Property.allOf(nested.type()).keySet().stream().limit(3).collect(Collectors.joining(", "));
    }

    private static @Nullable String scalarText(Value value) {
        if (value instanceof Value.Text text) {
            return text.value();
        } else if (value instanceof Value.Num number) {
            return Double.isFinite(number.value()) ? number.text() : null;
        }
        return value instanceof Value.Bool bool ? Boolean.toString(bool.value()) : null;
    }
}
