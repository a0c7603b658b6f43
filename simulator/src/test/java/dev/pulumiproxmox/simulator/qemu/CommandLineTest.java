package dev.pulumiproxmox.simulator.qemu;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            pc               | lsi                | ide3    | a:b,media=cdrom | ide-cd,bus=ide.1,unit=1                 |
            pc-q35-10.0+pve1 | lsi                | ide2    | a:b,media=cdrom | ide-cd,bus=ide.2                        |
            pc               | lsi                | sata1   | a:b             | ide-hd,bus=ahci0.1                      | ahci,id=ahci0
            pc               | lsi                | virtio3 | a:b             | virtio-blk-pci                          |
            pc               | lsi                | scsi8   | a:b             | scsi-hd,bus=scsihw1.0,scsi-id=1         | lsi,id=scsihw1
            pc               | virtio-scsi-pci    | scsi8   | a:b,media=cdrom | scsi-cd,bus=scsihw0.0,scsi-id=0,lun=8   | virtio-scsi-pci,id=scsihw0
            q35              | virtio-scsi-single | scsi30  | a:b             | scsi-hd,bus=scsihw30.0,scsi-id=0,lun=30 | virtio-scsi-pci,id=scsihw30
            """)
    void attachesADriveWhereItsSlotSays(
            String machine, String scsihw, String slot, String drive, String device, String controller) {
        List<String> line = line(Map.of("machine", machine, "scsihw", scsihw, slot, drive), slot, Accelerator.SOFTWARE);

        assertThat(line).contains(device + ",id=" + slot + ",drive=drive-" + slot);
        if (controller != null) {
            assertThat(line).containsSequence("-device", controller);
        }
    }

    @Test
    void carriesTheIdentityOfTheMachine() {
        Map<String, String> config = Map.of(
                "smbios1", "base64=1,uuid=0a1b2c3d-0000-4000-8000-000000000001",
                "boot", "order=net0;virtio0",
                "virtio0", "a:b,serial=seed",
                "net0", "virtio=BC:24:11:00:00:01,bridge=vmbr0");

        assertThat(line(config, "virtio0", Accelerator.SOFTWARE))
                .contains(
                        "type=1,uuid=0a1b2c3d-0000-4000-8000-000000000001",
                        "virtio-blk-pci,id=virtio0,drive=drive-virtio0,serial=seed,bootindex=1",
                        "virtio-net-pci,netdev=net0,mac=bc:24:11:00:00:01,romfile=",
                        "if=none,id=drive-virtio0,cache=unsafe,format=raw,file=/a,,b");
    }

    @Test
    void givesNoNicAWayOut() {
        Map<String, String> config = Map.of("net0", "virtio=BC:24:11:00:00:01", "net7", "e1000=BC:24:11:00:00:02");

        assertThat(line(config, "", Accelerator.SOFTWARE))
                .filteredOn(argument -> argument.startsWith("user,"))
                .hasSize(2)
                .allMatch(network -> network.contains(",restrict=on,"));
    }

    @Test
    void onlyKvmGetsTheConfiguredSize() {
        Map<String, String> config = Map.of("memory", "8192", "cores", "4", "sockets", "2");

        assertThat(line(config, "", Accelerator.KVM)).containsSubsequence("kvm", "-smp", "8", "-m", "8192");
        assertThat(line(config, "", Accelerator.SOFTWARE))
                .contains("tcg", "2048")
                .doesNotContain("-smp");
    }

    private static List<String> line(Map<String, String> config, String slot, Accelerator accelerator) {
        Map<String, Medium> media = Map.of(slot, new Medium(Path.of("/a,b"), "raw"));
        return CommandLine.of(100, config, media, accelerator, Path.of("console"), Path.of("agent"));
    }
}
