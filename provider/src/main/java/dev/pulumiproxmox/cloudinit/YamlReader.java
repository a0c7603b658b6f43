package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.cloudinit.YamlValue.Entry;
import dev.pulumiproxmox.cloudinit.YamlValue.Mapping;
import dev.pulumiproxmox.cloudinit.YamlValue.Scalar;
import dev.pulumiproxmox.cloudinit.YamlValue.Sequence;
import dev.pulumiproxmox.cloudinit.YamlValue.Unread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Reads a document's shape, refusing what cloud-init's YAML loader refuses and what is past our limits. */
final class YamlReader {
    static final int MAX_DEPTH = 100;
    static final int MAX_VALUES = 1_000_000;

    private static final Pattern SAFE_TAG = Pattern.compile(
            "!|tag:yaml\\.org,2002:(binary|bool|float|int|map|merge|null|omap|pairs|seq|set|str|timestamp|python/unicode)");

    private record Anchored(YamlValue value, long size) {}

    private final Parser parser;
    private final Map<String, Anchored> anchors = new HashMap<>();
    /** Counts an alias as all that it stands for. */
    private long values;

    private YamlReader(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        parser = new ParserImpl(new StreamReader(text), options);
    }

    /** A document with nothing in it is an empty mapping. */
    static YamlValue read(String document) throws MalformedDocument {
        YamlSource source = YamlSource.of(document);
        try {
            YamlValue value = new YamlReader(source.text()).document();
            return source.cutAtLine() == 0 ? value : new Unread(source.cutAtLine());
        } catch (MarkedYAMLException e) {
            int line = e.getProblemMark().getLine() + 1;
            if (source.cutAtLine() != 0 && line >= source.cutAtLine()) {
                return new Unread(source.cutAtLine());
            }
            throw syntaxError(e, line);
        } catch (YAMLException | IllegalArgumentException e) {
            throw new MalformedDocument("the YAML does not parse", "Check its backslash escapes and tags");
        }
    }

    private YamlValue document() throws MalformedDocument {
        parser.getEvent();
        if (parser.getEvent().is(Event.ID.StreamEnd)) {
            return new Mapping(1, List.of());
        }
        YamlValue root = value(1);
        parser.getEvent();
        if (!parser.checkEvent(Event.ID.StreamEnd)) {
            throw new MalformedDocument(
                    "line " + line(parser.peekEvent())
                            + " starts a second YAML document, and cloud-init reads only one",
                    "Remove that ---");
        }
        return root.asText().filter(String::isEmpty).isPresent() ? new Mapping(1, List.of()) : root;
    }

    private YamlValue value(int depth) throws MalformedDocument {
        NodeEvent event = (NodeEvent) parser.getEvent();
        int line = line(event);
        if (event instanceof AliasEvent) {
            Anchored target = anchors.get(event.getAnchor());
            if (target == null) {
                throw new MalformedDocument(
                        "line " + line + " has a YAML alias with no finished anchor before it",
                        "Quote a value that starts with *");
            }
            count(target.size(), line);
            return target.value();
        }
        long before = values;
        count(1, line);
        YamlValue value;
        if (event instanceof ScalarEvent scalar) {
            refuseUnknown(scalar.getTag(), line);
            value = new Scalar(line, scalar.getValue());
        } else {
            refuseUnknown(((CollectionStartEvent) event).getTag(), line);
            if (depth > MAX_DEPTH) {
                throw new MalformedDocument("the YAML is nested deeper than 100 levels at line " + line, "Flatten it");
            }
            value = event.is(Event.ID.MappingStart) ? mapping(line, depth) : sequence(line, depth);
        }
        if (event.getAnchor() != null && anchors.put(event.getAnchor(), new Anchored(value, values - before)) != null) {
            throw new MalformedDocument("line " + line + " repeats the name of a YAML anchor", "Rename one of the two");
        }
        return value;
    }

    private Mapping mapping(int line, int depth) throws MalformedDocument {
        List<Entry> entries = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            YamlValue key = value(depth + 1);
            if (!(key instanceof Scalar name)) {
                throw new MalformedDocument(
                        "line " + key.line() + " uses a list or a mapping as a YAML key",
                        "Quote the value, or put \"## template: jinja\" first if {{ }} is meant for Jinja");
            }
            entries.add(new Entry(name, value(depth + 1)));
        }
        parser.getEvent();
        return new Mapping(line, entries);
    }

    private Sequence sequence(int line, int depth) throws MalformedDocument {
        List<YamlValue> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(value(depth + 1));
        }
        parser.getEvent();
        return new Sequence(line, items);
    }

    private void count(long more, int line) throws MalformedDocument {
        values += more;
        if (values > MAX_VALUES) {
            throw new MalformedDocument(
                    "the YAML has more than 1,000,000 values by line " + line + ", with its aliases expanded",
                    "Use fewer values or aliases");
        }
    }

    private static void refuseUnknown(@Nullable String tag, int line) throws MalformedDocument {
        if (tag != null && !SAFE_TAG.matcher(tag).matches()) {
            throw new MalformedDocument(
                    "line " + line + " has a YAML tag that cloud-init does not know",
                    "Quote a value that starts with !");
        }
    }

    private static MalformedDocument syntaxError(MarkedYAMLException e, int line) {
        String problem = String.valueOf(e.getProblem());
        int opened = e.getContextMark() == null ? line : e.getContextMark().getLine() + 1;
        String context = String.valueOf(e.getContext());
        String fix;
        if (problem.contains("(TAB)")) {
            fix = "Use spaces in place of the tab";
        } else if (problem.contains("escape")) {
            fix = "Double the backslash, or use single quotes";
        } else if (problem.contains("mapping values")) {
            fix = "Check the indentation, and quote a value that holds \": \"";
        } else if (context.contains("quoted") || context.contains("flow ")) {
            fix = "Check the quote or bracket that opens on line " + opened;
        } else if (context.contains("simple key")) {
            fix = "Check the indentation of line " + opened + ", and that a space follows its colon";
        } else {
            fix = "Check the indentation and the quotes there";
        }
        return new MalformedDocument("the YAML does not parse at line " + line, fix);
    }

    private static int line(Event event) {
        return event.getStartMark().getLine() + 1;
    }
}
