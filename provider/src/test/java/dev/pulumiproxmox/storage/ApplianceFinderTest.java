package dev.pulumiproxmox.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pulumiproxmox.pve.Appliance;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplianceFinderTest {
    private static final Map<String, List<Appliance>> LISTS = Map.of(
            "pve1",
            List.of(
                    entry("debian-13-standard", "debian-13-standard_13.9-1_amd64.tar.zst"),
                    entry("debian-13-standard", "debian-13-standard_13.10-1_amd64.tar.zst"),
                    entry("debian-13-standard", "debian-13-standard_13.11-1_arm64.tar.zst"),
                    entry("turnkey-core", "debian-12-turnkey-core_18.1-1_amd64.tar.gz")),
            "pve2",
            List.of(entry("alpine-3.24-default", "alpine-3.24-default_20260714_amd64.tar.xz")));

    @ParameterizedTest
    @CsvSource({
        "debian-13-standard, debian-13-standard_13.10-1_amd64.tar.zst",
        "' Debian-13-Standard ', debian-13-standard_13.10-1_amd64.tar.zst",
        "debian-13-standard_13.9-1, debian-13-standard_13.9-1_amd64.tar.zst",
        "debian-13-standard_13.11-1_arm64, debian-13-standard_13.11-1_arm64.tar.zst",
        "debian-13-standard_13.9-1_amd64.tar.zst, debian-13-standard_13.9-1_amd64.tar.zst",
        "turnkey-core, debian-12-turnkey-core_18.1-1_amd64.tar.gz",
        "debian-12-turnkey-core, debian-12-turnkey-core_18.1-1_amd64.tar.gz",
        "alpine-3.24-default, alpine-3.24-default_20260714_amd64.tar.xz"
    })
    void aNameStandsForTheNewestVersionThatFitsIt(String name, String file) {
        assertThat(find(name).file()).isEqualTo(file);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            debian-13-standart      | Did you mean "debian-13-standard"?
            debian-13-standard_13.1 | Use debian-13-standard_13.10-1_amd64.tar.zst, or debian-13-standard for whichever is listed.
            plan9                   | Run `pveam update` on the node, and choose from `pveam available`.
            """)
    void anUnlistedNameIsRefused(String name, String fix) {
        assertThatThrownBy(() -> find(name))
                .hasMessage("appliance: the appliance list of node pve1 has no \"" + name + "\". " + fix);
    }

    private static Appliance find(String name) {
        return ApplianceFinder.find(name, List.of("pve1", "pve2"), LISTS::get);
    }

    private static Appliance entry(String name, String file) {
        return new Appliance(name, file, "https://example.com/" + file, "ab".repeat(64));
    }
}
