package dev.pulumiproxmox.storage;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileNamesTest {
    private static final String URN = "urn:pulumi:dev::lab::proxmox:index:VirtualMachine::web";
    private static final String OWNER = "aabbccddeeff";
    private static final String HASH = "0123456789abcdef";

    @ParameterizedTest
    @CsvSource({"web, web", "Wéb_Server (1), web-server-1", "../../etc, etc", "日本, pulumi"})
    void onlyWhatProxmoxKeepsIsUsed(String name, String readable) {
        assertThat(FileNames.cloudInitDisk(name, FileNames.urnHash(URN), HASH))
                .isEqualTo(readable + "-cidata-417a6df0-0123456789ab.iso");
    }

    @Test
    void aSeedTellsItsVmAndItsResource() {
        String name = FileNames.seed("a-seed-vm7-" + "x".repeat(10_000), 120, OWNER, HASH, "raw");
        FileNames.Seed seed = FileNames.parseSeed("local:import/" + name).orElseThrow();
        assertThat(name).hasSizeLessThan(100);
        assertThat(seed.vmId()).isEqualTo(120);
        assertThat(FileNames.provesOwner(FileNames.image("a", OWNER, HASH, "raw"), OWNER))
                .isTrue();
        assertThat(FileNames.provesOwner(FileNames.image("a", OWNER, HASH, "raw"), "ffeeddccbbaa"))
                .isFalse();
        assertThat(FileNames.provesOwner(FileNames.image("a", "417a6df0", HASH, "iso"), "417a6df0"))
                .isFalse();
        assertThat(FileNames.parseSeed(FileNames.cloudInitDisk("seed-vm120", OWNER, HASH)))
                .isEmpty();
        assertThat(FileNames.isGenerated("debian-12-image.qcow2")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "https://example.com/a/debian.QCOW2?sig=a.iso#b, qcow2, ",
        "https://example.com/nocloud-amd64.raw.xz, raw, XZ",
        "https://example.com/flatcar.img.bz2, img, BZIP2",
        "https://example.com/v1.2/download, '', ",
        "https://example.iso, '', "
    })
    void aUrlTellsWhatItsPathEndsIn(String url, String extension, Compression compression) {
        assertThat(SourceName.ofUrl(url)).isEqualTo(new SourceName(extension, compression, false));
    }
}
