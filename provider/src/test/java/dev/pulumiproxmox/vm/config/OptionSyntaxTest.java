package dev.pulumiproxmox.vm.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionSyntaxTest {
    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            scsi0    | local-lvm:vm-100-disk-0,size=8G         | {file=local-lvm:vm-100-disk-0, size=8G}               |
            scsi0    | ssd=1,volume=local:100/a.raw            | {file=local:100/a.raw, ssd=1}                         | local:100/a.raw,ssd=1
            unused0  | local-lvm:vm-100-disk-1                 | {file=local-lvm:vm-100-disk-1}                        |
            net0     | e1000=BC:24:11:00:00:01,bridge=vmbr0    | {bridge=vmbr0, macaddr=BC:24:11:00:00:01, model=e1000} |
            net0     | macaddr=BC:24:11:00:00:01,model=virtio  | {macaddr=BC:24:11:00:00:01, model=virtio}             | virtio=BC:24:11:00:00:01
            net0     | virtio,trunks=10;20-29                  | {model=virtio, trunks=10;20-29}                       |
            agent    | 1                                       | {enabled=1}                                           |
            agent    | freeze-fs=0,enabled=1                   | {enabled=1, freeze-fs-on-backup=0}                    | 1,freeze-fs-on-backup=0
            cpu      | flags=+aes;-pcid,cputype=host           | {cputype=host, flags=+aes;-pcid}                      | host,flags=+aes;-pcid
            memory   | current=2048                            | {current=2048}                                        | 2048
            boot     | cdn                                     | {legacy=cdn}                                          |
            boot     | ' '                                     | {}                                                    | ''
            startup  | 3,up=30                                 | {order=3, up=30}                                      | order=3,up=30
            usb0     | spice                                   | {host=spice}                                          | host=spice
            hostpci0 | 0000:01:00.0;0000:01:00.1,pcie=1        | {host=0000:01:00.0;0000:01:00.1, pcie=1}              |
            serial0  | socket                                  | {device=socket}                                       |
            smbios1  | uuid=1-2,serial=YSxiPWM=,base64=1       | {serial=a,b=c, uuid=1-2}                              |
            smbios1  | uuid=1-2,product=Box                    | {product=Box, uuid=1-2}                               | uuid=1-2,product=Qm94,base64=1
            vga      | qxl,newer=1                             | {newer=1, type=qxl}                                   |
            """)
    void readsAndWritesEachForm(String key, String text, String options, String rewritten) {
        var parsed = OptionSyntax.parse(key, text);

        assertThat(new TreeMap<>(parsed)).hasToString(options);
        assertThat(OptionSyntax.print(key, parsed)).isEqualTo(rewritten == null ? text : rewritten);
    }
}
