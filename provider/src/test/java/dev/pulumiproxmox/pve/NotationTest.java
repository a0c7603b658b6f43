package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import java.util.OptionalInt;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotationTest {
    @ParameterizedTest
    @CsvSource({
        "20G, 20G",
        "20480M, 20G",
        "512m, 512M",
        "1.5T, 1536G",
        "20GiB, 20G",
        "20 gb, 20G",
        "20Gi, 20G",
        "' 40 ', 40G",
        "0.5, 512M",
        "10486K, 10486K",
        "2048T, 2048T",
        "0.001K, 2",
        "0, 0"
    })
    void sizesPrintInTheLargestExactUnit(String typed, String printed) {
        assertThat(DiskSize.parse(typed).orElseThrow()).hasToString(printed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "G", "-1G", "+5G", "1e3", "20X", "1,5G", "20G,ssd=1", "9999999999999999T"})
    void otherTextIsNoSize(String typed) {
        assertThat(DiskSize.parse(typed)).isEmpty();
    }

    @Property(seed = "1")
    void proxmoxReadsBackWhatIsPrinted(
            @ForAll @LongRange(max = 1L << 30) long count, @ForAll @LongRange(max = 30) long shift) {
        var size = new DiskSize(count << shift);
        assertThat(DiskSize.parseProxmox(size.toString())).contains(size);
        assertThat(DiskSize.parse(size.gibibytes())).contains(size);
    }

    @ParameterizedTest
    @CsvSource({
        "local-lvm:vm-100-disk-0, 100, false",
        "data:100/vm-100-disk-0.qcow2, 100, false",
        "data:100/custom.raw, 100, false",
        "data:900/base-900-disk-0.qcow2, 900, false",
        "data:900/base-900-disk-0.qcow2/100/vm-100-disk-0.qcow2, 100, true",
        "tank:base-900-disk-0/vm-100-disk-0, 100, true",
        "ceph:vm-9999-pvc-3f2a, 9999, false",
        "local:iso/vm-100-disk-0.iso, , false",
        "san:0.0.1.scsi-3600, , false"
    })
    void volumeNamesTellTheirOwner(String text, Integer owner, boolean linked) {
        VolumeId volume = VolumeId.parse(text).orElseThrow();
        assertThat(volume.owner()).isEqualTo(owner == null ? OptionalInt.empty() : OptionalInt.of(owner));
        assertThat(volume.isLinkedClone()).isEqualTo(linked);
        assertThat(volume).hasToString(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "cdrom", "/dev/disk/by-path/pci-0000:00:1f.2"})
    void whatIsOnNoStorageIsNoVolume(String text) {
        assertThat(VolumeId.parse(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "data:cloudinit, true",
        "lvm:vm-1-cloudinit, true",
        "data:100/vm-100-cloudinit.qcow2, true",
        "local:iso/cloudinit.iso, false",
        "lvm:vm-1-disk-0, false"
    })
    void proxmoxsOwnSeedIsKnownByName(String text, boolean seed) {
        assertThat(VolumeId.parse(text).orElseThrow().isCloudInitDrive()).isEqualTo(seed);
    }

    @Test
    void changingOneOptionKeepsTheRestAndTheirOrder() {
        var disk = PropertyString.parse("file=lvm:vm-1-disk-0,discard=on,serial=YQ==,size=8G", "file");
        assertThat(disk.with("discard", "ignore").with("ssd", "1").with("size", null))
                .hasToString("lvm:vm-1-disk-0,discard=ignore,serial=YQ==,ssd=1");
        assertThat(PropertyString.parse("virtio,bridge=vmbr0", null)).hasToString("virtio,bridge=vmbr0");
        assertThat(PropertyString.parse(" ", "order").options()).isEmpty();
        assertThat(PropertyString.parse("", "file").with("file", "local:iso/a=b.iso"))
                .hasToString("file=local:iso/a=b.iso");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,ssd=1", "a\nargs: x"})
    void aValueCannotStartAnotherOption(String value) {
        assertThatThrownBy(() -> PropertyString.parse("", null).with("serial", value))
                .hasMessage("The value of serial holds a comma or a line break");
    }

    @ParameterizedTest
    @CsvSource({
        "%s, 64, sha256", "SHA256:%s, 64, sha256", "sha-512:%s, 128, sha512", "%s  debian.qcow2, 40, sha1",
        "%s *a.iso, 32, md5", "sha512:%s, 64, ", "%s, 63, ", "crc:%s, 32, "
    })
    void checksumsAreTakenAsPublished(String form, int digits, String algorithm) {
        assertThat(Checksum.parse(form.formatted("A".repeat(digits)) + "\r\n"))
                .isEqualTo(Optional.ofNullable(algorithm).map(name -> new Checksum(name, "a".repeat(digits))));
    }
}
