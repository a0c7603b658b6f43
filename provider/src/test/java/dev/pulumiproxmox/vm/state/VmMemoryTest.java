package dev.pulumiproxmox.vm.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VmMemoryTest {
    @Test
    void stateThatRecordsNoOwnersCountsAPluginsDiskAsTheVmsOwnButNeverALun() {
        VmConfig config = new VmConfig(Map.of("scsi0", "tank:pm-1a2b3c4d_100", "scsi1", "san:0.0.1.scsi-3600"));
        VmMemory memory = VmMemory.meeting(config, Map.of());

        assertThat(ownSlots(memory)).containsExactly("scsi0");
        assertThat(ownSlots(memory.seeing(LiveVm.stopped(100, "pve1", config))))
                .as("after a read that listed no owner")
                .isEmpty();
    }

    private static List<String> ownSlots(VmMemory memory) {
        return memory.recall(100, "pve1", false).config().drives().stream()
                .filter(drive -> drive.isOwnedBy(100))
                .map(Drive::slot)
                .toList();
    }
}
