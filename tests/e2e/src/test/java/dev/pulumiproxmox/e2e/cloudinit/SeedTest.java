package dev.pulumiproxmox.e2e.cloudinit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Looks at a VM's seeds as its guest would: by volume label, and never by the provider's names. */
abstract class SeedTest extends ClusterTest {
    static final int VM = 120;
    static final String OTHER_KEY =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIF+LJ2ZY+n0uL2ILQlecYbAws59idQZHcw83W5tjlt8F bob@example";
    static final String BUILTIN = "builtin";

    private static final int LABEL_OFFSET = 0x8028;
    private static final Pattern BASE64_PART = Pattern.compile("base64\n\n([^-]*)");

    @TempDir
    Path folder;

    /** @param label {@code cidata}, {@code config-2}, or {@link #BUILTIN} for Proxmox's own drive */
    record Seed(String slot, String node, String volume, boolean cdrom, String label) {}

    /**
     * Declares {@code vm}, a clone of template 9000.
     *
     * @param cloudInit the entries of a YAML flow map; null for a VM without {@code cloudInit}
     */
    Stack cloneWith(String cloudInit) {
        stack.resource("vm", "VirtualMachine", "{vmId: " + VM + ", node: pve1, cloneFrom: {vmId: 9000}}");
        return cloudInit == null ? stack : stack.set("vm.cloudInit", Values.yaml("{" + cloudInit + "}"));
    }

    /** Stops and starts the VM, which applies what was pending. */
    void restart() {
        pve.power(VM, "stop");
        pve.power(VM, "start");
    }

    /** What is attached now, which on a running VM leaves out pending changes. */
    List<Seed> seeds(int vmId) {
        String node = pve.node(vmId);
        return pve.get(pve.path(vmId) + "/config", "current", true)
                .propertyStream()
                .filter(setting -> setting.getKey().matches("(ide|sata|scsi|virtio)\\d+"))
                .flatMap(drive -> {
                    String text = drive.getValue().asText();
                    String volume = text.split(",", -1)[0];
                    return label(node, volume).stream()
                            .map(label -> new Seed(drive.getKey(), node, volume, text.contains("media=cdrom"), label));
                })
                .toList();
    }

    Seed seed(int vmId) {
        assertThat(seeds(vmId)).hasSize(1);
        return seeds(vmId).get(0);
    }

    /** The files of the VM's one seed, as a Joliet reader sees them. */
    Map<String, String> files(int vmId) {
        Seed seed = seed(vmId);
        try {
            Path work = Files.createTempDirectory(folder, "seed");
            Files.write(work.resolve("seed.iso"), simulator.volumeBytes(seed.node(), seed.volume()));
            Command.run(
                    work,
                    Map.of(),
                    "xorriso",
                    "-read_fs",
                    "norock",
                    "-osirrox",
                    "on",
                    "-indev",
                    "seed.iso",
                    "-extract",
                    "/",
                    "out");
            Path out = work.resolve("out");
            Map<String, String> files = new TreeMap<>();
            try (Stream<Path> paths = Files.walk(out)) {
                for (Path file : paths.filter(Files::isRegularFile).toList()) {
                    files.put(out.relativize(file).toString(), Files.readString(file));
                }
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String meta(int vmId, String key) {
        return Values.yaml(files(vmId).get("meta-data")).path(key).asText();
    }

    String mac(int vmId, String slot) {
        return pve.config(vmId).get(slot).split("[=,]", -1)[1].toLowerCase(Locale.ROOT);
    }

    /** The user's own text within merged user data. */
    static String ownPart(String message) {
        Matcher part = BASE64_PART.matcher(message);
        assertThat(part.find()).as(message).isTrue();
        return new String(Base64.getMimeDecoder().decode(part.group(1)), UTF_8);
    }

    List<LoggedRequest> uploads() {
        return simulator.requests().matching("POST", ".+/upload");
    }

    private Optional<String> label(String node, String volume) {
        if (volume.contains("-cloudinit")) {
            return Optional.of(BUILTIN);
        }
        Optional<Path> file =
                volume.contains(":") ? simulator.volume(node, volume).file() : Optional.empty();
        return file.map(SeedTest::volumeLabel).filter(label -> label.matches("cidata|config-2"));
    }

    private static String volumeLabel(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] head = in.readNBytes(LABEL_OFFSET + 32);
            return head.length < LABEL_OFFSET + 32 ? "" : new String(head, LABEL_OFFSET, 32, ISO_8859_1).trim();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
