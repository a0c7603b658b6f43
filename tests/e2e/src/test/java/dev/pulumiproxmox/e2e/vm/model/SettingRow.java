package dev.pulumiproxmox.e2e.vm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import dev.pulumiproxmox.e2e.harness.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A row of {@code vm-settings.yaml}: a property, its place in Proxmox, and values to try. */
record SettingRow(String path, String place, List<Choice> choices, JsonNode row) {
    /** @param live empty for no value */
    record Choice(JsonNode said, String live) {}

    static final List<SettingRow> ALL = load();

    /** Those that belong to no device. */
    static final List<SettingRow> GENERAL =
            ALL.stream().filter(setting -> !setting.place.startsWith(".")).toList();

    private static final Map<Device, List<SettingRow>> BY_DEVICE = new ConcurrentHashMap<>();

    static List<SettingRow> of(Device device) {
        return BY_DEVICE.computeIfAbsent(device, unused -> ALL.stream()
                .filter(setting -> setting.path.startsWith(device.kind().property + "."))
                .filter(setting ->
                        device.slot().matches("(" + setting.row.path("buses").asText(".*") + ")[0-9]*"))
                .map(setting -> new SettingRow(
                        setting.path.replace("*", device.slot()),
                        device.slot() + setting.place,
                        setting.choices,
                        setting.row))
                .toList());
    }

    String key() {
        return FlatConfig.keyOf(place);
    }

    String initial() {
        return row.path("initial").asText();
    }

    boolean is(String trait) {
        return row.has(trait);
    }

    boolean isCommon() {
        return !is("rare") && !is("with");
    }

    boolean isOfSeed() {
        return path.startsWith("cloudInit.");
    }

    /** Empty for no value, and for one that means the same as none. */
    String meaning(String live) {
        return live.equals(row.path("unset").asText()) ? "" : live;
    }

    String live(JsonNode said) {
        return choices.stream()
                .filter(choice -> choice.said.equals(said))
                .map(Choice::live)
                .findFirst()
                .orElseGet(() -> ObservedVm.canonical(place, plain(said)));
    }

    @Override
    public String toString() {
        return path;
    }

    private static String plain(JsonNode said) {
        if (said.isArray()) {
            return said.valueStream().map(JsonNode::asText).collect(Collectors.joining(";"));
        }
        return said.isBoolean() ? (said.asBoolean() ? "1" : "0") : said.asText();
    }

    private static List<SettingRow> load() {
        try {
            return Values.yaml(Resources.toString(Resources.getResource("vm-settings.yaml"), UTF_8))
                    .propertyStream()
                    .map(entry -> read(entry.getKey(), entry.getValue()))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static SettingRow read(String path, JsonNode row) {
        List<Choice> choices = new ArrayList<>();
        row.path("values").forEach(said -> choices.add(new Choice(said, plain(said))));
        row.path("spellings").forEachEntry((live, ways) -> ways.forEach(said -> choices.add(new Choice(said, live))));
        return new SettingRow(path, row.path("at").asText(), choices, row);
    }
}
