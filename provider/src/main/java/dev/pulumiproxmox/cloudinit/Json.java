package dev.pulumiproxmox.cloudinit;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;

/** The JSON of a ConfigDrive. */
final class Json {
    private Json() {}

    /** Jackson is slow to load, and most seeds never need it. */
    private static final class Mapper {
        static final ObjectMapper INSTANCE = new ObjectMapper(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxNestingDepth(YamlReader.MAX_DEPTH)
                                .maxTokenCount(YamlReader.MAX_VALUES)
                                .build())
                        .build())
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    static boolean looksLikeObject(String text) {
        return text.stripLeading().startsWith("{");
    }

    static String write(Fields document) {
        DefaultIndenter unixLines = new DefaultIndenter("  ", "\n");
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(unixLines)
                .withArrayIndenter(unixLines);
        try {
            return Mapper.INSTANCE.writer(layout).writeValueAsString(document) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode read(String text) throws MalformedDocument {
        try {
            return Mapper.INSTANCE.readTree(text);
        } catch (StreamConstraintsException e) {
            throw new MalformedDocument(
                    "the JSON is deeper than 100 levels or longer than 1,000,000 tokens", "Simplify it");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw new MalformedDocument(
                    "the JSON does not parse at line " + at.getLineNr() + ", column " + at.getColumnNr(),
                    "Check the quotes, commas and brackets there");
        }
    }
}
