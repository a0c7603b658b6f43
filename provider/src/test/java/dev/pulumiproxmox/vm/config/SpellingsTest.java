package dev.pulumiproxmox.vm.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Setting;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingsTest {
    @ParameterizedTest(name = "{0}: {1} and {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            onBoot                  | 1                 | yes                 | true
            onBoot                  | 0                 |                     | true
            acpi                    | 0                 |                     | false
            cpu.limit               | 1.5               | 1.50                | true
            cpu.flags               | +aes;-pcid        | -pcid;+aes          | true
            cpu.flags               | +aes              | -aes                | false
            name                    | web               | Web                 | false
            tags                    | Web;db;web            | Web,db web          | true
            tags                    |                   | ' '                 | true
            machine                 | q35               | pc-q35-10.0+pve1    | true
            machine                 | pc                | pc-i440fx-9.2       | true
            machine                 | pc-q35-10.0       | pc-q35-10.0+pve1    | true
            machine                 | pc-q35-10.0       | q35                 | false
            machine                 | pc                | pc-q35-10.0         | false
            bootOrder               | scsi0;net0        | net0;scsi0          | false
            hotplug                 | usb,disk,network  |                     | true
            hotplug                 | 0                 |                     | false
            disks.scsi0.discard     | ignore            |                     | true
            disks.scsi0.serial      | a%2Db             | a-b                 | true
            disks.scsi0.serial      | a%20b             | a+b                 | false
            disks.scsi0.limits.mbps | 0                 | 0.000               | true
            networks.net0.mac       | 02:00:00:00:00:AA | 02:00:00:00:00:aa   | true
            networks.net0.trunks    | 10-12             | 12;10;11            | true
            networks.net0.trunks    | 10-12             | 10;12               | false
            pciDevices.hostpci0.host | 01:00.0          | 0000:01:00.0        | true
            extraConfig.newer       | a=1,b=2           | b=2,a=1             | true
            """)
    void comparesByMeaning(String path, String wanted, String live, boolean met) {
        assertThat(setting(path).isMet(wanted, live)).isEqualTo(met);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            tags                    | Web/db/web          | Web;db;web              | db/web
            tags                    | ''                  |                     | ''
            hotplug                 | disk/cpu            | disk,cpu            | disk/cpu
            hotplug                 | ''                  | 0                   | ''
            bootOrder               | SCSI0/net0          | scsi0;net0          | scsi0/net0
            networks.net0.mac       | 02-00-00-00-00-aa   | 02:00:00:00:00:AA   | 02:00:00:00:00:AA
            disks.scsi0.serial      | a b+c               | a%20b%2Bc           | a b+c
            description             | 'notes  '           | notes               | notes
            """)
    void writesProxmoxsTextAndReadsItBack(String path, String said, String text, String read) {
        Setting setting = setting(path);

        assertThat(setting.write(value(setting, said))).isEqualTo(text);
        assertThat(setting.read(text)).isEqualTo(value(setting, read));
    }

    private static Setting setting(String path) {
        return VmSettings.CATALOG.settingAt(PropertyPath.parse(path)).orElseThrow();
    }

    /** The items of a list are separated by slashes. */
    private static Value value(Setting setting, String text) {
        return setting.shape() instanceof Shape.ListOf
                ? Value.Items.ofTexts(text.isEmpty() ? List.of() : List.of(text.split("/", -1)))
                : new Value.Text(text);
    }
}
