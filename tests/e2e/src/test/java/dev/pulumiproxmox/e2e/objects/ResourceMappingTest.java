package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.cluster.PciDevice;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceMappingTest extends ClusterTest {
    private static final String MEDIA = "{name: media, directories: [{node: pve1, path: /srv}]}";

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster()
                .pciDevice(new PciDevice("pve2", "0000:01:00.0", "10de:1b80", "1043:8591", 14))
                .hostHas(path -> !path.equals("/nope"));
    }

    @Test
    void oneRunMakesMappingsAndAVmOnTheNodeThatHasThemAndOneDestroysAll() {
        stack.resource("gpu", "PciMapping", "{name: gpu, devices: [{node: pve2, path: '01:00', id: '10DE:1B80'}]}")
                .resource("stick", "UsbMapping", "{name: stick, devices: [{node: pve2, id: '046d:c52b'}]}")
                .resource(
                        "vm",
                        "VirtualMachine",
                        """
                        pciDevices: {hostpci0: {mapping: '${gpu.name}'}}
                        usbDevices: {usb0: {mapping: '${stick.name}'}}
                        virtiofsShares: {virtiofs0: {mapping: media}}""")
                .resource("media", "DirectoryMapping", "{name: media, directories: [{node: pve2, path: /srv/}]}");

        assertThat(stack.preview().warnings()).isEmpty();
        assertThat(stack.up().warnings()).isEmpty();

        assertThat(pve.node(100)).isEqualTo("pve2");
        assertThat(pve.status(100)).isEqualTo("running");
        assertThat(entries("pci/gpu").get(0).split(",", -1))
                .containsExactlyInAnyOrder(
                        "node=pve2", "path=0000:01:00", "id=10de:1b80", "iommugroup=14", "subsystem-id=1043:8591");
        stack.assertSettled();
        stack.destroy();
        assertThat(List.of("pci", "usb", "dir")).allSatisfy(type -> assertThat(pve.get("/cluster/mapping/" + type))
                .isEmpty());
    }

    @Test
    void keepsTheEntriesAndOptionsThatItDoesNotDeclare() {
        stack.resource("stick", "UsbMapping", "{name: stick, devices: [{node: pve1, id: '046d:c52b'}]}")
                .up();
        String theirs = "node=pve3,id=1111:2222,description=by hand";
        pve.put("/cluster/mapping/usb/stick", "map", List.of("node=pve1,id=046d:c52b,path=1-2", theirs));
        stack.assertSettled();

        stack.set("stick.devices", Values.yaml("[{node: pve1, id: '046d:aaaa'}, {node: pve2, id: '046d:bbbb'}]"))
                .up();
        assertThat(entries("usb/stick"))
                .containsExactly("node=pve1,id=046d:aaaa,path=1-2", theirs, "node=pve2,id=046d:bbbb");

        stack.set("stick.devices", Values.yaml("[{node: pve2, id: '046d:bbbb'}]"))
                .up();
        assertThat(entries("usb/stick")).containsExactly(theirs, "node=pve2,id=046d:bbbb");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            configuration | used by VM 500 (vm-500) as virtiofs0
            pending       | used by VM 500 (vm-500) as virtiofs0
            snapshot      | used by snapshot "old" of VM 500
            """)
    void staysWhileAGuestUsesIt(String where, String refusal) {
        stack.resource("media", "DirectoryMapping", MEDIA).up();
        pve.vm(500);
        if (where.equals("pending")) pve.power(500, "start");
        pve.configure(500, "virtiofs0", "media");
        if (where.equals("snapshot")) {
            pve.post(pve.path(500) + "/snapshot", "snapname", "old");
            pve.configure(500, "delete", "virtiofs0");
        }

        assertThat(stack.run("destroy").errors()).contains("The directory mapping media cannot be deleted", refusal);

        assertThat(entries("dir/media")).hasSize(1);
    }

    @Test
    void aVmMayFollowItsMappingToAnotherNodeInOneRun() {
        stack.resource("media", "DirectoryMapping", MEDIA)
                .resource(
                        "vm",
                        "VirtualMachine",
                        "{node: pve1, started: false, virtiofsShares: {virtiofs0: {mapping: '${media.name}'}}}")
                .up();
        assertThat(stack.set("vm.node", "pve2").failingPreview().errors())
                .contains("virtiofsShares.virtiofs0.mapping: the directory mapping media has no entry for node pve2");

        Run run = stack.set("media.directories", Values.yaml("[{node: pve2, path: /srv}]"))
                .up();

        assertThat(run.warnings()).contains("loses node pve1, where it is used by VM 100");
        assertThat(pve.node(100)).isEqualTo("pve2");
        stack.assertSettled();
    }

    @Test
    void warnsOfAnEntryThatItsNodeCannotUse() {
        Run run = stack.resource("media", "DirectoryMapping", "{name: media, directories: [{node: pve2, path: /nope}]}")
                .resource("gpu", "PciMapping", "{name: gpu, devices: [{node: pve2, path: '01:00.0', id: '8086:1234'}]}")
                .up();

        assertThat(run.warnings())
                .contains(
                        "No VM can start with the directory mapping media on node pve2",
                        "Path /nope does not exist",
                        "(10de:1b80 != 8086:1234)");
    }

    @Test
    void namesThePrivilegesThatItLacks() {
        stack.env("PROXMOX_VE_API_TOKEN", simulator.token("narrow"))
                .resource("gpu", "PciMapping", "{name: gpu, devices: [{node: pve2, path: '01:00', id: '10de:1b80'}]}");

        runCommandsIn(stack.failingPreview().errors());

        assertThat(stack.up().warnings()).isEmpty();
        stack.assertSettled();
        stack.destroy();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            VirtualMachine   | usbDevices: {usb0: {mapping: stick}} | the cluster has no USB mapping "stick". Declare a UsbMapping
            UsbMapping       | {name: ab, devices: []}              | devices: Proxmox keeps no mapping without an entry
            UsbMapping       | {name: ab, devices: [{node: pve9, id: 'aaaa:bbbb'}]} | devices: the cluster has no node "pve9"
            UsbMapping       | {name: ab, devices: [{node: pve1, id: 'aaaa:bbbb', description: 'a,path=1-1'}]} | without commas
            DirectoryMapping | {name: ab, directories: [{node: pve1, path: /a}, {node: pve1, path: /b}]} | an earlier entry has the same node
            DirectoryMapping | {name: ab, directories: [{node: pve1, path: '/a,node=pve2'}]} | Give an absolute path
            PciMapping       | {name: ab, description: "a\\nb", devices: [{node: pve1, path: '01:00', id: 'aaaa:bbbb'}]} | Write one line
            """)
    void refusesInThePreview(String type, String properties, String error) {
        assertThat(stack.resource("it", type, properties).failingPreview().errors())
                .contains(error);
    }

    private List<String> entries(String mapping) {
        return pve.get("/cluster/mapping/" + mapping)
                .path("map")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
