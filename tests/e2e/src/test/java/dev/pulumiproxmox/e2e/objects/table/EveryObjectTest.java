package dev.pulumiproxmox.e2e.objects.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Takes every resource around the guests through create, import, each edit, its drift and its undoing, a lost reply at
 * each write, and destroy. {@link ObjectCase} describes the table. The system property {@code objects.only} is a regular
 * expression that picks resources by name.
 *
 * <p>To run it on a real cluster, set these system properties. It reads nothing from the environment.
 *
 * <ul>
 *   <li>{@code objects.endpoint}: a node, such as {@code https://pve1:8006}
 *   <li>{@code objects.tokenFile}: a file that holds an Administrator's token, as {@code user@realm!name=secret}
 *   <li>{@code objects.fingerprint}: the SHA-256 fingerprint of that node's certificate, with colons
 * </ul>
 *
 * <p>Use only a cluster that you can throw away, because the test changes its firewall and its networks. It needs Proxmox
 * VE 9, the nodes pve1 and pve2, the storages local and shared, and free VMIDs from 9901 to 9903.
 */
class EveryObjectTest extends ClusterTest {
    private static final Set<String> GUESTS_AND_STORAGE =
            Set.of("VirtualMachine", "Container", "Volume", "Image", "CloudInitDisk");

    /** No token may set these, so their resources' own tests try them. */
    private static final Set<String> ROOT_ONLY = Set.of("BackupJob.script", "BackupJob.tempDir", "BackupJob.dumpDir");

    /** A security group shares the type of its rules with a firewall, and Proxmox takes these two only there. */
    private static final Set<String> ALWAYS_REFUSED =
            Set.of("SecurityGroup.rules.securityGroup", "SecurityGroup.rules.networkInterface");

    static Stream<ObjectCase> objects() throws IOException {
        return ObjectCase.all().stream()
                .filter(object -> object.type().matches(System.getProperty("objects.only", ".*")));
    }

    @Test
    void theTableHasEveryInputOfEveryResource() throws IOException {
        JsonNode schema = Values.json(Files.readString(Project.ROOT.resolve("schema.json")));
        List<String> tried = ObjectCase.all().stream()
                .flatMap(object -> Stream.concat(
                                Stream.of(object.properties()),
                                object.edits().stream().map(ObjectCase.Edit::set))
                        .flatMap(properties -> pathsIn(object.type(), properties)))
                .toList();

        List<String> inputs = schema.path("resources")
                .propertyStream()
                .flatMap(resource -> {
                    String type = resource.getKey().replace("proxmox:index:", "");
                    return GUESTS_AND_STORAGE.contains(type)
                            ? Stream.empty()
                            : inputsIn(schema, type, resource.getValue().path("inputProperties"));
                })
                .toList();

        assertThat(inputs.stream()
                        .filter(input -> !tried.contains(input)
                                && !ROOT_ONLY.contains(input)
                                && !ALWAYS_REFUSED.contains(input)))
                .as("inputs without a row")
                .isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("objects")
    @Tag("long")
    @Execution(ExecutionMode.CONCURRENT)
    void goesThroughItsLife(ObjectCase object) throws IOException, GeneralSecurityException {
        if (Stream.of("endpoint", "tokenFile", "fingerprint")
                .allMatch(name -> System.getProperty("objects." + name) == null)) {
            play(object, simulator.endpoint(), simulator.apiToken(), simulator.tlsFingerprint());
            return;
        }
        String token = Files.readString(Path.of(required("objects.tokenFile"))).strip();
        // The cases use the same names, so they take turns on a cluster that they share.
        synchronized (EveryObjectTest.class) {
            play(object, required("objects.endpoint"), token, required("objects.fingerprint"));
        }
    }

    private static void play(ObjectCase object, String endpoint, String token, String fingerprint)
            throws IOException, GeneralSecurityException {
        try (var cluster = new LossyProxy(endpoint, token, fingerprint);
                var life = new ObjectLife(cluster, object)) {
            life.run();
        }
    }

    private static String required(String property) {
        return Objects.requireNonNull(System.getProperty(property), "A real cluster also needs -D" + property)
                .strip();
    }

    /** Every property in a value, such as {@code UsbMapping.devices.node}. */
    private static Stream<String> pathsIn(String path, JsonNode value) {
        if (value.isNull()) return Stream.empty();
        Stream<String> below = value.isArray()
                ? value.valueStream().flatMap(item -> pathsIn(path, item))
                : value.propertyStream().flatMap(field -> pathsIn(path + "." + field.getKey(), field.getValue()));
        return Stream.concat(Stream.of(path), below);
    }

    private static Stream<String> inputsIn(JsonNode schema, String path, JsonNode properties) {
        return properties.propertyStream().flatMap(property -> {
            String input = path + "." + property.getKey();
            JsonNode shape = property.getValue();
            String type = (shape.has("items") ? shape.path("items") : shape)
                    .path("$ref")
                    .asText();
            JsonNode nested =
                    schema.path("types").path(type.replace("#/types/", "")).path("properties");
            return Stream.concat(Stream.of(input), inputsIn(schema, input, nested));
        });
    }
}
