package dev.pulumiproxmox.vm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportedInputsTest {
    /** The API refuses it, but a configuration file that was edited by hand holds it, and the VM runs. */
    @Test
    void anIsoAsADiskIsImportedWithoutItsVolume() {
        VmConfig config = new VmConfig(Map.of("sata0", "local:iso/boot.iso,media=disk,cache=unsafe,size=150M"));

        Props<VmArgs> inputs = VmRefresher.importedInputs(LiveVm.stopped(100, "pve1", config));

        assertThat(inputs.at(PropertyPath.of("disks", "sata0")))
                .isEqualTo(new Value.Fields(Map.of("cache", new Value.Text("unsafe"))));
    }

    @ParameterizedTest
    @CsvSource({
        "0x10de, false",
        "0o17, false",
        "1_000, false",
        "1e50, false",
        "Null, false",
        "~, false",
        "TRUE, false",
        ".inf, false",
        "a$$b, false",
        "e\u0301, false",
        "true, true",
        "007, true",
        "1.5, true",
        "192.0.2.1, true",
        "0x10de:0x1c82, true",
        "${a}, true"
    })
    void onlyTextThatSurvivesThePrintedProgramIsDeclared(String text, boolean declared) {
        LiveVm vm = LiveVm.stopped(100, "pve1", new VmConfig(Map.of("description", text)));

        assertThat(VmRefresher.importedInputs(vm).has(PropertyPath.of("description")))
                .isEqualTo(declared);
    }
}
