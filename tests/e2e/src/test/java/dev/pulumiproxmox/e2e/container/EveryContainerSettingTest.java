package dev.pulumiproxmox.e2e.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.pulumiproxmox.container.config.ContainerSettings;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Takes each setting in {@code container-settings.yaml} through an edit, drift, an import and its removal. */
@Tag("long")
class EveryContainerSettingTest extends ContainerFixture {
    private static final String BASE =
            "{unprivileged: false, mounts: {mp0: {path: /srv, size: 1}}, networks: {net0: {}}, devices: {dev0: {path: /dev/net/tun}}}";

    /** These keep their value when they leave the program. */
    private static final Set<String> KEPT =
            Set.of("hostname", "osType", "arch", "mounts.mp0.path", "networks.net0.mac", "devices.dev0.path");

    /** These wait for a reboot, though Proxmox does not list them as pending. */
    private static final String UNLISTED = "networks.net0.(mtu|trunks|hostManaged)";

    private static final JsonNode ROWS = rows();

    @Override
    protected boolean isNewerThanSchema(String problem) {
        return problem.endsWith(".idmap is unknown");
    }

    @BeforeEach
    void logInAsRoot() {
        pve.post("/nodes/pve1/network", "iface", "vmbr1", "type", "bridge", "autostart", 1);
        pve.put("/nodes/pve1/network");
        simulator.putFile("pve1", "local:snippets/hook.sh", new byte[] {1});
        stack.env("PROXMOX_VE_API_TOKEN", null)
                .env("PROXMOX_VE_USERNAME", "root@pam")
                .env("PROXMOX_VE_PASSWORD", simulator.password());
    }

    @Test
    void everySettingHasARow() {
        Stream<String> ofDevices = ContainerSettings.CATALOG.deviceKinds().stream()
                .flatMap(kind -> kind
                        .settingsOf(Stream.of("rootfs", "mp0", "net0", "dev0")
                                .filter(kind.keys().asMatchPredicate())
                                .findFirst()
                                .orElseThrow())
                        .stream())
                .map(setting -> setting.path().toString());
        Stream<String> others = ContainerSettings.CATALOG.settings().stream()
                .map(setting -> setting.path().toString());

        assertThat(Stream.concat(ofDevices, others))
                .filteredOn(path -> !ROWS.has(path))
                .containsExactly("pool");
    }

    @Test
    void everyKeyOfProxmoxHasAProperty() throws IOException {
        Path file = Path.of(System.getProperty("pve.reference"), "api-full.json");
        assumeTrue(Files.exists(file));
        JsonNode keys = Values.json(Files.readString(file))
                .path("schema")
                .valueStream()
                .flatMap(EveryContainerSettingTest::endpoints)
                .filter(endpoint -> endpoint.path("path").asText().equals("/nodes/{node}/lxc/{vmid}/config"))
                .findFirst()
                .orElseThrow()
                .at("/info/GET/returns/properties");

        assertThat(keys.size()).isGreaterThan(30);
        assertThat(keys.propertyStream().map(key -> key.getKey().replace("[n]", "0")))
                .filteredOn(key -> ContainerSettings.propertyOf(key).isEmpty())
                .containsExactlyInAnyOrder("digest", "lock", "lxc", "unused0");
    }

    /** The pending changes show whether the provider has foreseen what Proxmox does with each one. */
    @Test
    void eachIsEditedInPlaceAndReturnsToItsBaseline() {
        create(BASE);
        ROWS.forEachEntry((path, row) -> {
            String before = stored(row);

            stack.set("ct." + path, row.get(1));
            boolean foreseen = stack.preview().warnings().contains("waits for a reboot");
            assertThat(stack.up("--skip-preview").changes()).as(path).containsExactly("update ct");
            assertThat(stored(row)).as(path).isEqualTo(row.get(2).asText());
            assertThat(!stack.output("ct.pendingChanges").equals(List.of()))
                    .as("%s is pending", path)
                    .isEqualTo(foreseen && !path.matches(UNLISTED));
            pve.power(ID, "reboot");
            assertThat(stack.preview("--refresh").changes()).as(path).isEmpty();

            stack.remove("ct." + path).up("--skip-preview");
            assertThat(stored(row))
                    .as("%s, removed", path)
                    .isEqualTo(KEPT.contains(path) ? row.get(2).asText() : before);
            pve.power(ID, "reboot");
        });
        stack.assertSettled();
    }

    @Test
    void allAreSetAtBirthAndImported() {
        declare(BASE);
        ROWS.forEachEntry((path, row) -> stack.set("ct." + path, row.get(1)));

        stack.up();

        ROWS.forEachEntry((path, row) ->
                assertThat(stored(row)).as(path).isEqualTo(row.get(2).asText()));
        stack.assertSettled();
        Stack imported = newStack();
        assertThat(imported.importResource("ct", "Container", "100").succeeded())
                .isTrue();
        imported.assertSettled();
        assertThat(imported.program()
                        .at("/resources/ct/properties/networks/net0/vlan")
                        .asInt())
                .isEqualTo(30);
    }

    @Test
    void driftIsRepairedAndTheRestSurvives() {
        create("{started: false, memory: {swapMb: 0}, environment: {A: '1'}, networks: {net0: {vlan: 30}}}");
        configure(
                ID,
                "swap",
                64,
                "env",
                "A=2\0B=3",
                "cores",
                3,
                "net0",
                config().get("net0").replace("tag=30", "tag=31,rate=5"));

        assertThat(stack.up("--refresh").diff("ct"))
                .containsOnlyKeys("memory.swapMb", "environment.A", "networks.net0.vlan");

        assertThat(config())
                .containsEntry("swap", "0")
                .containsEntry("env", "A=1\0B=3")
                .containsEntry("cores", "3");
        assertThat(config().get("net0")).contains("tag=30", "rate=5");
        stack.assertSettled();
    }

    /** The text at a row's place in the configuration; null if there is none. */
    private String stored(JsonNode row) {
        List<String> place = Splitter.on('.').splitToList(row.get(0).asText());
        String text = config().get(place.get(0));
        if (text == null || place.size() == 1) {
            return text == null ? null : text.replaceFirst("(?s)\n*<!--.*", "");
        }
        return Splitter.on(',')
                .splitToStream(text)
                .map(option -> option.contains("=") ? option : "path=" + option)
                .filter(option -> option.startsWith(place.get(1) + "="))
                .map(option -> option.substring(option.indexOf('=') + 1))
                .findFirst()
                .orElse(null);
    }

    private static Stream<JsonNode> endpoints(JsonNode endpoint) {
        return Stream.concat(
                Stream.of(endpoint),
                endpoint.path("children").valueStream().flatMap(EveryContainerSettingTest::endpoints));
    }

    private static JsonNode rows() {
        try (InputStream in = EveryContainerSettingTest.class.getResourceAsStream("/container-settings.yaml")) {
            return Values.yaml(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
