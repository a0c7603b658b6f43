package dev.pulumiproxmox.protocol.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class InputCheckTest {
    enum Speed {
        SLOW,
        VERY_FAST
    }

    record Part(@Required @Nullable String kind, @Secret @Range(min = 1000) @Nullable Integer pin) {}

    record Sample(
            @Nullable String size,
            @Range(min = 1, max = 8) @Nullable Integer cores,
            @Nullable Boolean on,
            @Nullable Speed speed,
            @Matches(value = "[a-z]+", fix = "Use letters") @Nullable List<String> tags,
            @Keys(value = "p[0-9]", fix = "Use p0 to p9") @Nullable Map<String, Part> parts) {}

    private final Problems problems = new Problems();

    static Stream<Arguments> respellings() {
        return Stream.of(
                arguments("size", 40, "40"),
                arguments("size", 1.5, "1.5"),
                arguments("cores", " 4 ", 4),
                arguments("on", "Yes", true),
                arguments("on", 0, false),
                arguments("speed", "VERYFAST", "veryFast"),
                arguments("tags", List.of("\uFEFFweb\r\n"), List.of("web")),
                arguments("parts", Map.of("P1", Map.of("kind", "a")), Map.of("p1", Map.of("kind", "a"))));
    }

    @ParameterizedTest
    @MethodSource("respellings")
    void settlesTheSpelling(String name, Object given, Object settled) {
        assertThat(check(Map.of(name, given)).at(PropertyPath.of(name))).isEqualTo(RecordCodec.encode(settled));
        assertThat(problems.errors()).isEmpty();
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("coers", 4, "coers: there is no such property. Did you mean \"cores\"?"),
                arguments("cores", 9, "cores: \"9\" is too large. Use 8 or less."),
                arguments("cores", 1.5, "cores: \"1.5\" is not a whole number. Give digits alone, with no unit."),
                arguments("speed", "warp", "speed: \"warp\" is not one of its values. Use one of slow, veryFast."),
                arguments("tags", "web", "tags: \"web\" is not a list. Put it in brackets."),
                arguments("tags", List.of("a", "b,c"), "tags[1]: \"b,c\" is not valid here. Use letters."),
                arguments("parts", Map.of("p10", Map.of()), "parts.p10: there is no such slot or key. Use p0 to p9."),
                arguments("parts", Map.of("p1", Map.of()), "parts.p1.kind: it is required. Add it."),
                arguments(
                        "parts",
                        Map.of("p1", Map.of("kind", "a", "pin", 123)),
                        "parts.p1.pin: the value is too small. Use 1000 or more."));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void namesThePropertyTheCauseAndTheFix(String name, Object given, String message) {
        check(Map.of(name, given));

        assertThat(problems.errors()).extracting(Problem::message).containsExactly(message);
    }

    @Test
    void marksANestedSecretThatTheProgramLeftPlain() {
        Props<Sample> checked = check(Map.of("parts", Map.of("p1", Map.of("kind", "a", "pin", 1234))));

        assertThat(checked.secrets()).containsExactly(PropertyPath.of("parts", "p1", "pin"));
    }

    @Test
    void anUnknownPassesAndDecodesAsAbsent() {
        Value.Fields tree = Value.Fields.EMPTY
                .with(PropertyPath.of("parts", "p1", "kind"), Value.UNKNOWN)
                .with(PropertyPath.of("parts", "p2"), Value.UNKNOWN)
                .with(PropertyPath.of("tags"), new Value.Items(List.of(new Value.Text("a"), Value.UNKNOWN)));

        Props<Sample> checked = InputCheck.run(new Props<>(Sample.class, tree, Set.of()), problems);

        assertThat(problems.errors()).isEmpty();
        assertThat(checked.value())
                .isEqualTo(new Sample(null, null, null, null, null, Map.of("p1", new Part(null, null))));
        assertThat(checked.isUnknown(PropertyPath.of("parts", "p2", "kind"))).isTrue();
    }

    private Props<Sample> check(Map<String, Object> given) {
        return InputCheck.run(new Props<>(Sample.class, (Value.Fields) RecordCodec.encode(given), Set.of()), problems);
    }
}
