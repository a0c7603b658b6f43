package dev.pulumiproxmox.e2e.vm.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.e2e.vm.model.Device.Kind;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.cluster.NodeSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Sets each setting of the schema on a VM, reads it back, and takes it out again. */
@Tag("long")
class EverySettingTest extends ClusterTest {
    private static final int ID = 100;

    /** What steers the provider, or makes volumes and seeds. Each has tests of its own. */
    private static final String NO_SETTING =
            "node|vmId|cloneFrom\\..*|template|started|rebootOnChange|forceStopAfter|waitFor|removeDevices"
                    + "|extraConfig\\.\\*|(disks\\.\\*|efiDisk|tpm)\\.(storage|size|fileId|volume|format|multiAttach)|cloudInit\\..*";

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster()
                .withoutTls()
                .resourceCycle(Duration.ZERO)
                .node(NodeSpec.named("pve1").withBridges("vmbr0", "vmbr1"));
    }

    @Test
    void theTableHasEverySettingOfTheSchema() throws IOException {
        JsonNode schema = Values.json(Files.readString(Project.ROOT.resolve("schema.json")));
        JsonNode inputs =
                schema.path("resources").path("proxmox:index:VirtualMachine").path("inputProperties");

        assertThat(inputs.propertyStream().flatMap(input -> leaves(schema, input.getKey(), input.getValue())))
                .filteredOn(path -> !path.matches(NO_SETTING))
                .containsExactlyInAnyOrderElementsOf(SettingRow.ALL.stream()
                        .filter(setting -> !setting.isOfSeed())
                        .map(SettingRow::path)
                        .toList());
    }

    @TestFactory
    Stream<DynamicTest> setsReadsBackAndRemoves() {
        Stream.of("shared:iso/tools.iso", "local:iso/install.iso", "local:snippets/hook.sh", "local:snippets/seed.yaml")
                .forEach(file -> simulator.putFile("pve1", file, new byte[2048]));
        Stream.of("red", "blue").forEach(pool -> pve.post("/pools", "poolid", pool));
        stack.env("PROXMOX_VE_API_TOKEN", null).config("username", "root@pam").config("password", simulator.password());
        Stream<DynamicTest> general = SettingRow.GENERAL.stream().map(setting -> test(setting, plainVm()));
        Stream<DynamicTest> ofDevices = Stream.of(Kind.values()).flatMap(kind -> {
            Device usual = kind.in(kind.usualSlot);
            Stream<DynamicTest> onIde = SettingRow.of(kind.in("ide0")).stream()
                    .filter(setting -> setting.row().path("buses").asText().equals("ide"))
                    .map(setting -> test(setting, kind.in("ide0")));
            return Stream.concat(SettingRow.of(usual).stream().map(setting -> test(setting, usual)), onIde);
        });
        return Stream.concat(general, ofDevices);
    }

    private static Program plainVm() {
        return Program.of(
                Values.yaml(
                        """
                {node: pve1, started: false, disks: {scsi0: {size: 10G}}, cdroms: {ide2: {}}, networks: {net0: {}}}"""));
    }

    private DynamicTest test(SettingRow setting, Device device) {
        Program without = plainVm();
        without.set(device.path(), Values.yaml(device.kind().least));
        setting.row().path("with").forEachEntry((path, value) -> without.set(device.path() + "." + path, value));
        return test(setting, without);
    }

    private DynamicTest test(SettingRow setting, Program without) {
        if (SettingRow.GENERAL.contains(setting)) {
            setting.row().path("with").forEachEntry(without::set);
        }
        if (setting.isOfSeed()) {
            without.set("cloudInit.delivery", "builtin");
        }
        return DynamicTest.dynamicTest(setting.path(), () -> {
            Program with = without.copy();
            SettingRow.Choice choice = setting.choices().get(0);
            with.set(setting.path(), choice.said());
            if (setting.path().endsWith(".mapping")) {
                with.remove(setting.path().replace(".mapping", ".host"));
            }
            up(setting.is("fixed") ? plainVm() : without);
            FlatConfig before = new ObservedVm(simulator, ID).places;
            Run run = up(with);
            FlatConfig after = new ObservedVm(simulator, ID).places;

            assertThat(after.get(setting.place())).isEqualTo(setting.meaning(choice.live()));
            assertThat(stack.run("preview", "--refresh").changes()).isEmpty();
            if (!setting.isOfSeed()) {
                JsonNode output = Program.of(stack.state("vm").outputs()).at(setting.path());
                assertThat(setting.live(output)).as("the output").isEqualTo(choice.live());
            }
            if (!setting.is("fixed") && !before.get(setting.place()).equals(after.get(setting.place()))) {
                assertThat(run.diff("vm").keySet()).anyMatch(path -> (setting.path() + ".").startsWith(path + "."));
            }

            up(without);
            FlatConfig expected = setting.is("kept") || setting.is("fixed") ? after : before;
            assertThat(expected.unmetBy(new ObservedVm(simulator, ID).places)).isEqualTo(Map.of());
        });
    }

    private Run up(Program program) {
        program.putOn(stack);
        return stack.up("--skip-preview");
    }

    private static Stream<String> leaves(JsonNode schema, String path, JsonNode property) {
        if (property.has("additionalProperties")) {
            return leaves(schema, path + ".*", property.path("additionalProperties"));
        }
        JsonNode inner = schema.path("types")
                .path(property.path("$ref").asText().replace("#/types/", ""))
                .path("properties");
        return inner.isMissingNode()
                ? Stream.of(path)
                : inner.propertyStream()
                        .flatMap(child -> leaves(schema, path + "." + child.getKey(), child.getValue()));
    }
}
