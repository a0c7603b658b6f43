package dev.pulumiproxmox.simulator.backup;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A calendar event: {@code [WEEKDAYS] [[YEARS-]MONTHS-DAYS] [[HOURS:]MINUTES[:SECONDS]]}. The cluster's zone is UTC. */
public record Schedule(BitSet weekdays, List<BitSet> date, List<BitSet> time) {
    public static final Field FIELD = Field.text().maxLength(128).inFormat(Schedule::parse);

    private static final int YEARS = 2200;
    private static final String VALUES = "[\\d*.,/]+";
    private static final Pattern EVENT = Pattern.compile(
            "(?i)([a-z][a-z.,]*)?\\s*(?:(?:(%1$s)-)?(%1$s)-(%1$s)\\s*)?(?:(?:(%1$s):)?(%1$s)(?::(%1$s))?)?"
                    .formatted(VALUES));
    private static final Pattern RANGE = Pattern.compile("(\\d{1,4})(?:\\.\\.(\\d{1,4}))?(?:/(\\d{1,4}))?");
    private static final Map<String, String> WORDS = Map.of(
            "minutely", "*:*",
            "hourly", "*:0",
            "daily", "0:0",
            "weekly", "mon",
            "monthly", "*-1",
            "yearly", "1-1",
            "annually", "1-1",
            "quarterly", "1/3-1",
            "semiannually", "1,7-1",
            "semi-annually", "1,7-1");

    public static Schedule parse(String text) {
        try {
            String event = text.strip().replaceFirst(" *UTC$", "");
            ApiError.failIf(event.isEmpty(), "event is empty");
            var parts = EVENT.matcher(WORDS.getOrDefault(event, event));
            ApiError.failIf(!parts.matches(), "unused parts");
            boolean hasTime = parts.group(6) != null;
            return new Schedule(
                    weekdays(parts.group(1)),
                    List.of(
                            values(parts.group(2), 0, YEARS),
                            values(parts.group(3), 1, 13),
                            values(parts.group(4), 1, 32)),
                    List.of(
                            values(hasTime ? parts.group(5) : "0", 0, 24),
                            values(hasTime ? parts.group(6) : "0", 0, 60),
                            values(parts.group(7) == null ? "0" : parts.group(7), 0, 60)));
        } catch (ApiError e) {
            throw ApiError.failure(
                    "invalid calendar event '" + text + "' - unable to parse calendar event - " + e.reason() + "\n");
        }
    }

    /** The first run after a time, both in seconds since 1970. */
    public Optional<Long> next(long after) {
        LocalDate first = LocalDateTime.ofEpochSecond(after, 0, ZoneOffset.UTC).toLocalDate();
        return Stream.iterate(first, day -> day.getYear() < YEARS, day -> day.plusDays(1))
                .filter(day -> weekdays.get(day.getDayOfWeek().getValue() - 1)
                        && date.get(0).get(day.getYear())
                        && date.get(1).get(day.getMonthValue())
                        && date.get(2).get(day.getDayOfMonth()))
                .flatMap(day -> secondsOfDay().mapToObj(second -> day.toEpochDay() * 86_400 + second))
                .filter(run -> run > after)
                .findFirst();
    }

    private IntStream secondsOfDay() {
        return time.get(0).stream()
                .flatMap(hour -> time.get(1).stream().map(minute -> hour * 60 + minute))
                .flatMap(minute -> time.get(2).stream().map(second -> minute * 60 + second));
    }

    private static BitSet weekdays(@Nullable String ranges) {
        var days = new BitSet();
        for (String range : Text.split(ranges == null ? "mon..sun" : ranges, ',')) {
            int dots = range.indexOf("..");
            int first = weekday(dots < 0 ? range : range.substring(0, dots));
            int last = dots < 0 ? first : weekday(range.substring(dots + 2));
            // A range may run over the end of the week.
            IntStream.rangeClosed(0, Math.floorMod(last - first, 7)).forEach(day -> days.set((first + day) % 7));
        }
        return days;
    }

    private static int weekday(String name) {
        return Stream.of(DayOfWeek.values())
                        .filter(day -> day.name().equalsIgnoreCase(name)
                                || day.name().substring(0, 3).equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> ApiError.failure("unable to parse weekday specification '" + name + "'"))
                        .getValue()
                - 1;
    }

    private static BitSet values(@Nullable String list, int least, int limit) {
        var values = new BitSet();
        String spelled = list == null ? "*" : list;
        for (String item : Text.split(spelled.replaceFirst("^\\*", least + ".." + (limit - 1)), ',')) {
            var range = RANGE.matcher(item);
            ApiError.failIf(!range.matches(), "unable to parse '" + item + "'");
            int first = Integer.parseInt(range.group(1));
            int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
            int openEnd = range.group(3) == null ? first : limit - 1;
            int last = range.group(2) == null ? openEnd : Integer.parseInt(range.group(2));
            ApiError.failIf(
                    first > last || last >= limit || step >= limit || step == 0, "value '" + item + "' out of range");
            IntStream.iterate(first, value -> value <= last, value -> value + step)
                    .forEach(values::set);
        }
        return values;
    }
}
