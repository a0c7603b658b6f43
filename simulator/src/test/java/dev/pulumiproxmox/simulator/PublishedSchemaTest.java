package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.conformance.ApiSchema;
import dev.pulumiproxmox.simulator.core.Json;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.schema.VmKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the checker, and the simulator's own tables, to Proxmox's published schema. */
class PublishedSchemaTest {
    private static final Path API = Path.of(System.getProperty("pve.reference"), "api-full.json");
    private static final List<String> NOT_CONFIGURATION =
            Text.list("node vmid delete revert digest force skiplock background_delay import-working-storage");

    @BeforeEach
    void needsTheSchema() {
        assumeTrue(Files.exists(API));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            POST   | qemu            | vmid=100 scsi3=a:1,ssd=on net0=virtio=BC:24:11:00:00:01,tag=5 |
            POST   | qemu            | name=web                     | vmid is missing
            POST   | qemu            | vmid=100 colour=red          | colour is unknown
            POST   | qemu            | vmid=100 onboot=true         | onboot breaks its type
            POST   | qemu            | vmid=100 sata0=a:1,ro=1      | sata0.ro is unknown
            PUT    | qemu/100/config | net0=virtio,tag=5000         | net0.tag breaks its maximum
            PUT    | qemu/100/config | force=1                      | force needs delete
            PUT    | qemu/100/resize | disk=scsi0 size=2GiB         | size breaks its pattern
            PUT    | qemu/5/config   | cores=1                      | vmid breaks its minimum
            DELETE | qemu/100/config | cores=1                      | no such method
            GET    | qemu/100/colour | cores=1                      | no such path
            GET    | lxc/100/config  | current=1                    |
            """)
    void reportsWhatARequestBreaks(String method, String below, String params, String problem) throws IOException {
        String path = "/nodes/pve1/" + below;
        var request = new LoggedRequest(
                "pve1", method, path, SimulatorFixture.params(params), "", 0, Instant.EPOCH, Instant.EPOCH);

        assertThat(ApiSchema.load(API).problems(request))
                .isEqualTo(problem == null ? List.of() : List.of(method + " " + path + ": " + problem));
    }

    @ParameterizedTest
    @CsvSource({"qemu, 80", "lxc, 30"})
    void simulatorKnowsEveryKeyAndOptionWithItsLimits(String kind, int least) throws IOException {
        JsonNode keys = Json.MAPPER.readTree(API.toFile()).findParents("path").stream()
                .flatMap(PublishedSchemaTest::withDescendants)
                .filter(node -> node.path("path").asText().equals("/nodes/{node}/" + kind + "/{vmid}/config"))
                .findFirst()
                .orElseThrow()
                .at("/info/PUT/parameters/properties");
        assertThat(keys.size()).isGreaterThan(least);

        keys.forEachEntry((name, schema) -> {
            if (!NOT_CONFIGURATION.contains(name)) {
                checkKey(kind.equals("lxc") ? ContainerKeys.ALL : VmKeys.ALL, name.replace("[n]", "0"), schema);
            }
        });
    }

    private static void checkKey(Schema known, String key, JsonNode schema) {
        Field field = known.field(key);
        assertThat(field).as(key).isNotNull();
        samples(schema).forEach((value, valid) -> assertThat(field.problem(value) == null)
                .as("%s=%s", key, value)
                .isEqualTo(valid));
        schema.path("format").forEachEntry((option, optionSchema) -> {
            assertThat(String.valueOf(field.problem(option + "=1"))).as(key).doesNotContain("not defined");
            samples(optionSchema).forEach((value, valid) -> assertThat(
                            String.valueOf(field.problem(option + "=" + value)).contains(key + "." + option + ":"))
                    .as("%s: %s=%s", key, option, value)
                    .isEqualTo(!valid));
        });
    }

    /** Values at and beyond the limits, and whether each is valid. */
    private static Map<String, Boolean> samples(JsonNode schema) {
        var samples = new HashMap<String, Boolean>();
        schema.path("enum").forEach(choice -> samples.put(choice.asText(), true));
        if (schema.has("enum") || schema.path("type").asText().matches("boolean|integer|number")) {
            samples.put("nonsense", false);
        }
        Map.of("minimum", -1, "maximum", 1).forEach((limit, beyond) -> {
            if (schema.has(limit)) {
                samples.put(schema.path(limit).asText(), true);
                samples.put(String.valueOf(schema.path(limit).asLong() + beyond), false);
            }
        });
        return samples;
    }

    private static Stream<JsonNode> withDescendants(JsonNode node) {
        return Stream.concat(
                Stream.of(node), node.path("children").valueStream().flatMap(PublishedSchemaTest::withDescendants));
    }
}
