package dev.pulumiproxmox.e2e.vm.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.e2e.vm.model.Device.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each key and option in Proxmox's published schema has a property, or a reason in the manual. */
class PublishedKeysTest {
    private static final Pattern OPTION = Pattern.compile("([a-z][\\w-]*)=");

    /** The places that the planner fills from {@code storage}, {@code size}, {@code cdroms} and the like. */
    private static final String OF_VOLUMES = "(ide|sata|scsi|virtio|efidisk|tpmstate)0\\.(file|format|size|media)";

    @Test
    void everyKeyAndOptionHasAPropertyOrAReason() throws IOException {
        Path api = Path.of(System.getProperty("pve.reference"), "api.json");
        assumeTrue(Files.exists(api), "Proxmox's published schema is not at hand");
        JsonNode info = Values.json(Files.readString(api)).findParents("path").stream()
                .flatMap(PublishedKeysTest::withDescendants)
                .filter(node -> node.path("path").asText().equals("/nodes/{node}/qemu/{vmid}/config"))
                .findFirst()
                .orElseThrow()
                .path("info");
        Set<String> covered = coveredPlaces();
        String reasons =
                Files.readString(Project.ROOT.resolve("docs/ownership.md")).split("## Keys without a property", -1)[1];

        assertThat(info.at("/GET/returns/properties")
                        .propertyStream()
                        .flatMap(key -> places(key, info.at("/POST/parameters/properties"))))
                .hasSizeGreaterThan(300)
                .filteredOn(
                        place -> !covered.contains(place) && !place.matches(OF_VOLUMES) && !place.equals("template"))
                .filteredOn(
                        place -> !reasons.contains("`" + FlatConfig.keyOf(place).replace("0", "N") + "`"))
                .filteredOn(place -> !reasons.contains("`" + place.substring(place.indexOf('.') + 1) + "=`"))
                .isEmpty();
    }

    private static Set<String> coveredPlaces() {
        Stream<Device> devices = Stream.concat(
                Stream.of(Kind.values()).map(kind -> kind.in(kind.usualSlot)),
                Stream.of("ide0", "sata0", "virtio0").map(Kind.DISK::in));
        return Stream.concat(SettingRow.GENERAL.stream(), devices.flatMap(device -> SettingRow.of(device).stream()))
                .map(setting -> setting.place().replaceFirst("^((serial|parallel)0).device", "$1"))
                .collect(Collectors.toSet());
    }

    /** Where the schema only names a format, the options stand in the text that it shows for a request's parameter. */
    private static Stream<String> places(Map.Entry<String, JsonNode> entry, JsonNode parameters) {
        String key = entry.getKey().replace("[n]", "0");
        JsonNode format = entry.getValue().path("format");
        Stream<String> options = format.isObject()
                ? format.propertyStream()
                        .filter(option -> !option.getValue().has("alias"))
                        .map(Map.Entry::getKey)
                : OPTION.matcher(
                                parameters.path(entry.getKey()).path("typetext").asText())
                        .results()
                        .map(match -> match.group(1));
        var places = options.map(option -> key + "." + option).toList();
        return places.isEmpty() ? Stream.of(key) : places.stream();
    }

    private static Stream<JsonNode> withDescendants(JsonNode node) {
        return Stream.concat(
                Stream.of(node), node.path("children").valueStream().flatMap(PublishedKeysTest::withDescendants));
    }
}
