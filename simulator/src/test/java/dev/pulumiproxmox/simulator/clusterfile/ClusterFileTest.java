package dev.pulumiproxmox.simulator.clusterfile;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.ApiClient;
import dev.pulumiproxmox.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ClusterFileTest {
    @TempDir
    Path folder;

    static Stream<byte[]> savedForms() throws IOException {
        String sample = Files.readString(Path.of("src/test/resources/cluster.yaml"));
        return Stream.of(
                sample.getBytes(UTF_8),
                ("\uFEFF---\n" + sample.replace("\n", "  \r\n\r\n")).getBytes(UTF_8),
                sample.getBytes(UTF_16));
    }

    @ParameterizedTest(name = "form {index}")
    @MethodSource("savedForms")
    void theClusterIsWhatTheFileSays(byte[] saved) throws IOException {
        try (Simulator simulator = start(saved)) {
            ApiClient api = simulator.admin();
            assertThat(api.get("/version").path("release").asText()).isEqualTo("8.4");
            assertThat(api.post("/access/ticket", "username", "root@pam", "password", "007")
                            .has("ticket"))
                    .isTrue();
            assertThat(api.get("/nodes").findValuesAsText("maxcpu")).containsExactly("8", "32");
            assertThat(api.get("/nodes/alpha/status").at("/memory/total").asLong())
                    .isEqualTo(16L << 30);
            assertThat(api.get("/nodes/alpha/network", "type", "bridge").findValuesAsText("iface"))
                    .containsExactly("vmbr0", "guests");
            assertThat(api.get("/nodes/beta/storage").findValuesAsText("enabled"))
                    .containsExactly("1", "1", "0");
            assertThat(api.get("/nodes/beta/storage/nas/content").findValuesAsText("volid"))
                    .contains("nas:import/debian.qcow2", "nas:9001/base-9001-disk-0.qcow2");
            assertThat(api.get("/pools").findValuesAsText("poolid")).containsExactly("lab", "lab/web", "no");
            JsonNode listed = api.get("/cluster/resources", "type", "vm");
            assertThat(listed.findValuesAsText("name")).containsExactly("debian-12", "windows");
            assertThat(listed.findValuesAsText("node")).containsExactly("alpha", "beta");
            assertThat(listed.findValuesAsText("pool")).containsExactly("lab/web");

            api.post("/nodes/alpha/qemu/9000/clone", "newid", 100);
            api.post("/nodes/alpha/qemu/100/status/start");

            assertThat(api.get("/nodes/alpha/qemu/100/config").path("scsi0").asText())
                    .matches("tank:base-9000-disk-\\d/vm-100-disk-\\d,discard=on,size=2252M");
        }
    }

    @Test
    void whatTheFileLeavesOutIsAsInTheDefaultCluster() throws IOException {
        try (Simulator simulator = start("templates: {9000: {config: {scsi0: 'local-lvm:1'}}}".getBytes(UTF_8))) {
            assertThat(simulator.admin().get("/nodes")).hasSize(3);
            assertThat(simulator.admin().vmPath(9000)).isEqualTo("/nodes/pve1/qemu/9000");
        }
    }

    /** A slash with a space on each side stands for a line break. */
    @ParameterizedTest(name = "{1}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
                    `# nothing` | 1: the file is empty
                    - pve1 | 1: expected lines of the form 'name: value'
                    release: 9 / node: | 2: node: unknown key. Use one of release, rootPassword, nodes, storages, pools, templates
                    release: 7.4 | 1: release: the simulator imitates Proxmox VE 8 and 9, not '7.4'
                    rootPassword: | 1: rootPassword: it has no value
                    release: 9 / rootPassword: hunter2: x | 2: not valid YAML: mapping values are not allowed here
                    release: 9 / rootPassword: *hunter2 | 2: not valid YAML: found undefined alias
                    pools: [a / release: 9 | 2: not valid YAML: expected ',' or ']', but got :, while parsing a flow sequence from line 1
                    nodes: {} | 1: nodes: a cluster needs at least one node
                    nodes: /   a: /   a: | 3: nodes.a: it is already on line 2
                    nodes: /   a_b: | 2: nodes.a_b: value does not look like a valid node name
                    nodes: /   a: /     memoryMb: 64G | 3: nodes.a.memoryMb: '64G' is not a whole number from 1 to 999999999
                    nodes: /   a: /     cpus: [1] | 3: nodes.a.cpus: expected one value, not a list or a map
                    nodes: /   a: /     bridges: /     - vmbr0 /     - v*r | 5: nodes.a.bridges: invalid bridge ID 'v*r'
                    nodes: /   a: /     files: [x.iso] | 3: nodes.a.files: 'x.iso' is not a file's id, such as local:iso/debian.iso
                    nodes: /   a: /     files: [nas:iso/x.iso] | 3: nodes.a.files: storage 'nas' does not exist
                    nodes: /   a: /     files: [shared:snippets/x] | 3: nodes.a.files: storage 'shared' lacks the content type snippets
                    storages: /   nas: {shared: true} | 2: storages.nas: it needs a type, one of dir, lvmthin, lvm, zfspool, rbd, nfs, cifs, btrfs, iscsi, esxi, drbd
                    storages: /   nas: /     type: nfs /     nodes: pve1,pve4 | 4: storages.nas.nodes: 'pve4' is not one of pve1, pve2, pve3
                    storages: /   nas: {type: nfs, shared: maybe} | 2: storages.nas.shared: 'maybe' is neither true nor false
                    pools: / - a / - b/c | 3: pools: create pool failed: parent 'b' of pool 'b/c' does not exist
                    templates: /   debian: | 2: templates.debian: type check ('integer') failed - got 'debian'
                    templates: /   900: /     pool: lab | 3: templates.900.pool: pool 'lab' does not exist
                    templates: /   900: /     config: /       start: 1 | 4: templates.900.config.start: a VM has no such setting. Use the keys that `qm create` takes
                    templates: /   900: /     type: lxc /     config: {scsi0: 'shared:1'} | 4: templates.900.config.scsi0: a container has no such setting. Use the keys that `pct set` takes
                    templates: /   900: /     type: lxc /     config: {rootfs: 'local:1'} | 2: templates.900: storage 'local' does not support container directories
                    templates: /   900: /     config: /       cores: 0 | 4: templates.900.config.cores: value must have a minimum value of 1
                    templates: /   900: /     config: /       scsi0: tank:8 | 4: templates.900.config.scsi0: node pve1 has no storage 'tank'
                    templates: /   900: /     config: /       scsi0: local:8 | 4: templates.900.config.scsi0: storage 'local' does not support vm images
                    templates: /   900: /     config: /       scsi0: shared:8G | 4: templates.900.config.scsi0: give a disk's size in GiB, as in shared:8, or shared:cloudinit, in place of a volume
                    templates: /   900: /     config: /       ide0: local:iso/x.iso | 4: templates.900.config.ide0: explicit 'media=cdrom' is required for iso images
                    templates: /   900: /     config: /       ide0: local:iso/x.iso,media=cdrom | 2: templates.900: unable to create VM 900 - volume 'local:iso/x.iso' does not exist
                    """)
    void aBadFileGetsItsLineAndTheCause(String lines, String error) {
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> start(lines.replace(" / ", "\n").getBytes(UTF_8)).close())
                .withMessage(folder.resolve("cluster.yaml") + ":" + error);
    }

    @Test
    void aFileThatIsNotTextIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> start(new byte[] {'\n', '#', 0x1b}).close())
                .withMessageEndingWith("cluster.yaml:2: the line holds a control character");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> start(new byte[] {'\n', '#', (byte) 0xe9, '\n'}).close())
                .withMessageEndingWith("cluster.yaml: the file is not text in UTF-8. Save it as that.");
    }

    private Simulator start(byte[] content) throws IOException {
        return Simulator.builder()
                .cluster(Files.write(folder.resolve("cluster.yaml"), content))
                .start();
    }
}
