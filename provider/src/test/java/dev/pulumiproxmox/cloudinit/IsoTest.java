package dev.pulumiproxmox.cloudinit;

import static dev.pulumiproxmox.cloudinit.Samples.LINUX;
import static dev.pulumiproxmox.cloudinit.Samples.POWERSHELL;
import static dev.pulumiproxmox.cloudinit.Samples.TALOS;
import static dev.pulumiproxmox.cloudinit.Samples.TYPED;
import static dev.pulumiproxmox.cloudinit.Samples.WINDOWS;
import static dev.pulumiproxmox.cloudinit.Samples.content;
import static dev.pulumiproxmox.cloudinit.Samples.userData;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class IsoTest {
    /** Unlike a fingerprint, these may change when the rendering improves. */
    private static final List<String> PINNED = List.of(
            "143055c0b06ee941da171130a25e929a99f5d1f2a008d45d876b1c05ef06509e",
            "fb4b75b812a14ac4ce5fbd177f29bd34dc12a8182d7a7004826b29f0451177a6");

    private static final String CONFIG = "#cloud-config\nfinal_message: ü 日本\n";

    static Stream<Arguments> readsBack() {
        List<String> noCloud = List.of("meta-data", "network-config", "user-data", "vendor-data");
        List<String> configDrive = Stream.of("meta_data.json", "network_data.json", "user_data", "vendor_data.json")
                .map(name -> "openstack/latest/" + name)
                .toList();
        return Stream.of(
                arguments("bare", Seed.of(content(""), LINUX), "cidata", List.of("meta-data", "user-data")),
                arguments(
                        "merged",
                        Seed.of(content(TYPED, "userData", CONFIG, "vendorData", CONFIG), LINUX),
                        "cidata",
                        noCloud),
                arguments(
                        "Talos",
                        Seed.of(content("networkData: 'version: 2'", "userData", TALOS), LINUX),
                        "cidata",
                        noCloud),
                arguments(
                        "large",
                        Seed.of(userData("#!/bin/sh\n" + "#".repeat(3_000_001)), LINUX),
                        "cidata",
                        List.of("meta-data", "user-data")),
                arguments(
                        "Windows NoCloud",
                        Seed.of(content("format: nocloud", "userData", POWERSHELL), WINDOWS),
                        "cidata",
                        List.of("meta-data", "user-data")),
                arguments(
                        "Windows",
                        Seed.of(content("password: pw", "userData", POWERSHELL), WINDOWS),
                        "config-2",
                        List.of(configDrive.get(0), configDrive.get(2))),
                arguments(
                        "ConfigDrive",
                        Seed.of(content(TYPED + ", format: configdrive", "vendorData", CONFIG), LINUX),
                        "config-2",
                        configDrive));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void readsBack(String name, Seed seed, String label, List<String> paths, @TempDir Path folder) throws Exception {
        Tools.assumeWorks("which", "xorriso", "blkid");
        String iso = Files.write(folder.resolve("seed.iso"), seed.iso()).toString();
        assertThat(Tools.run("blkid", "-p", "-o", "export", iso).lines()).contains("LABEL=" + label, "TYPE=iso9660");
        for (String tree : List.of("nojoliet", "norock")) {
            Path out = folder.resolve(tree);
            Tools.run("xorriso", "-read_fs", tree, "-osirrox", "on", "-indev", iso, "-extract", "/", out.toString());
            Tools.run("chmod", "-R", "u+w", out.toString());
            assertThat(filesIn(out))
                    .as(name)
                    .containsOnlyKeys(paths)
                    .isEqualTo(seed.documents().files(seed.format()));
        }
    }

    /** xorriso would hide a trailing dot, which Windows shows. */
    @Test
    void jolietNamesHaveNoTrailingDot() {
        String image = new String(Seed.of(content(""), LINUX).iso(), ISO_8859_1);
        assertThat(image.replace("\0", "")).contains("user-data;1").doesNotContain("user-data.");
    }

    @Test
    void isTheSameInEveryZoneAndLocale() {
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("tr-TR"));
            TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
            assertThat(pinned()).isEqualTo(PINNED);
        } finally {
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
        }
        assertThat(pinned()).isEqualTo(PINNED);
    }

    private static List<String> pinned() {
        return Stream.of("nocloud", "configdrive")
                .map(format ->
                        Seed.of(content(TYPED, "format", format, "userData", CONFIG, "vendorData", CONFIG), LINUX))
                .map(seed -> Hashing.sha256().hashBytes(seed.iso()).toString())
                .toList();
    }

    private static Map<String, String> filesIn(Path folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(folder.relativize(file).toString(), Files.readString(file));
            }
        }
        return files;
    }
}
