package dev.pulumiproxmox.vm;

import static dev.pulumiproxmox.vm.YamlVms.config;
import static dev.pulumiproxmox.vm.YamlVms.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.output.VmOutputs;
import dev.pulumiproxmox.vm.state.VmMemory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

/** One VM, and one edit of its program a row. In a value, {@code ~} removes the path and {@code unknown} is one. */
class VmDiffTest {
    private static final String PROGRAM =
            """
            node: pve1
            name: web
            description: "first\\nsecond"
            tags: [prod, web]
            cloneFrom: {vmId: 9000}
            machine: q35
            started: true
            cpu: {cores: 4, sockets: 1, flags: [+aes, -pcid]}
            memory: {sizeMb: 4096}
            disks: {scsi0: {storage: local-lvm, size: 20G, discard: true}, scsi1: {size: 5G}}
            networks: {net0: {bridge: vmbr0}, net1: {vlan: 30, mac: "02:00:00:00:00:AA", trunks: [10-12]}}
            extraConfig: {future: "a=1,b=2"}
            """;

    private static final VmConfig TEMPLATE = config(
            """
            cores: 2
            memory: 4096
            machine: pc-q35-10.0
            onboot: 1
            boot: order=scsi0;net0
            scsi0: local-lvm:base-9000-disk-0,cache=writeback,size=10G
            net0: virtio=BC:24:11:00:00:09,bridge=vmbr0
            """);

    /** Someone has grown scsi1, and a CSI driver has added scsi5. */
    private static final VmConfig LIVE = config(
            """
            name: web
            description: "first\\nsecond"
            tags: prod;web
            cores: 4
            cpu: kvm64,flags=+aes;-pcid
            memory: 4096
            machine: pc-q35-10.0
            onboot: 1
            boot: order=scsi0;net0
            smbios1: uuid=6f1e4a2c-0000-4000-8000-000000000001
            scsi0: local-lvm:vm-100-disk-0,cache=writeback,discard=on,size=20G
            scsi1: local-lvm:vm-100-disk-1,size=6G
            scsi5: shared:9999/vm-9999-pvc.raw,size=1G
            net0: virtio=BC:24:11:00:00:01,bridge=vmbr0
            net1: virtio=02:00:00:00:00:AA,bridge=vmbr0,tag=30,trunks=10-12
            future: a=1,b=2
            """);

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            nothing edited                         | name                     | web
            tags in another order and case         | tags                     | [Web, prod, web]
            other line ends                        | description              | "first\\r\\nsecond\\n"
            flags in another order                 | cpu.flags                | [-pcid, +aes]
            a size in another unit                 | disks.scsi0.size         | 20480M
            a size respelt below what was grown    | disks.scsi1.size         | 5120M
            the size that it was grown to          | disks.scsi1.size         | 6G
            a MAC in lower case                    | networks.net1.mac        | "02:00:00:00:00:aa"
            a range spelt out                      | networks.net1.trunks     | ["12", "10-11"]
            a raw key's options in another order   | extraConfig.future       | "b=2,a=1"
            the version that is pinned             | machine                  | pc-q35-10.0
            a default spelt out                    | acpi                     | true
            a default left out                     | cpu.sockets              | ~
            the template's value declared          | disks.scsi0.cache        | writeback
            the template's value left out          | memory                   | ~
            the live id declared                   | vmId                     | 100
            the live volume declared               | disks.scsi1              | {volume: "local-lvm:vm-100-disk-1"}
            a disk that is there declared          | disks.scsi5              | {}
            an inherited card left out             | networks.net0            | ~
            the size left out                      | disks.scsi0.size         | ~
            the storage left out                   | disks.scsi0.storage      | ~
            the MAC left out                       | networks.net1.mac        | ~
            the node left out                      | node                     | ~
            the name left out                      | name                     | ~
            the power left out                     | started                  | ~
            the source left out                    | cloneFrom                | ~
            the source's default spelt out         | cloneFrom.full           | true
            an absent device removed               | removeDevices            | [ide2]
            reboots allowed with nothing pending   | rebootOnChange           | true
            """)
    void findsNoChange(String name, String path, String value) {
        Changes changes = diff(path, value, List.of());

        assertThat(changes.updates()).isEmpty();
        assertThat(changes.replaces()).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            more memory                            | memory.sizeMb            | 8192              | memory.sizeMb
            another tag                            | tags                     | [prod, web, edge] | tags
            another name                           | name                     | db                | name
            another node                           | node                     | pve2              | node
            a pool                                 | pool                     | lab               | pool
            the template's value overridden        | onBoot                   | false             | onBoot
            back to the template's value           | cpu.cores                | ~                 | cpu.cores
            a group left out                       | cpu                      | ~                 | cpu.cores cpu.flags
            the description left out               | description              | ~                 | description
            another chipset                        | machine                  | pc                | machine
            one option of a disk                   | disks.scsi0.ssd          | true              | disks.scsi0.ssd
            one option of a card left out          | networks.net1.vlan       | ~                 | networks.net1.vlan
            a larger disk                          | disks.scsi0.size         | 40G               | disks.scsi0.size
            a smaller disk, to be refused          | disks.scsi0.size         | 10G               | disks.scsi0.size
            another storage                        | disks.scsi0.storage      | shared            | disks.scsi0.storage
            a new disk                             | disks.virtio0            | {size: 1G}        | disks.virtio0
            our disk left out                      | disks.scsi1              | ~                 | disks.scsi1
            an inherited disk left out             | disks.scsi0              | ~                 | disks.scsi0.discard
            an undeclared disk removed             | removeDevices            | [scsi5]           | removeDevices
            a TPM                                  | tpm                      | {}                | tpm
            a seed                                 | cloudInit                | {user: debian}    | cloudInit
            a raw key                              | extraConfig.newer        | "1"               | extraConfig.newer
            another value of a raw key             | extraConfig.future       | "a=1,b=3"         | extraConfig.future
            a raw key left out                     | extraConfig              | ~                 | extraConfig.future
            stopping                               | started                  | false             | started
            another source                         | cloneFrom.vmId           | 9001              | cloneFrom.vmId
            an unknown value                       | memory.sizeMb            | unknown           | memory.sizeMb
            an unknown map removes nothing         | disks                    | unknown           | disks
            """)
    void updatesInPlace(String name, String path, String value, String expected) {
        Changes changes = diff(path, value, List.of());

        assertThat(changes.updates().stream()
                        .map(PropertyPath::toString)
                        .sorted()
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expected);
        assertThat(changes.replaces()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"cpu, cpu.cores, 8", "disks, disks.scsi1, ~", "networks.*.vlan, networks.net1.vlan, 40"})
    void overlooksAnIgnoredPath(String ignored, String path, String value) {
        assertThat(diff(path, value, List.of(PropertyPath.parse(ignored))).updates())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"'\"02:00:00:00:00:aa\"', true", "~, false"})
    void replacesForAnotherIdAndDeletesFirstForTheSameMac(String mac, boolean deletesFirst) {
        Changes changes = diff(edited(edited(program(), "networks.net1.mac", mac), "vmId", "205"), List.of());

        assertThat(changes.replaces()).containsExactly(PropertyPath.of("vmId"));
        assertThat(changes.deleteBeforeReplace()).isEqualTo(deletesFirst);
    }

    private static Changes diff(String path, String value, List<PropertyPath> ignored) {
        return diff(edited(program(), path, value), ignored);
    }

    private static Changes diff(Props<VmArgs> inputs, List<PropertyPath> ignored) {
        LiveVm vm = LiveVm.stopped(100, "pve1", LIVE).withRunning(true);
        VmMemory memory =
                VmMemory.meeting(TEMPLATE, Map.of("cloneFrom", "id 9000")).seeing(vm);
        var stored = new Stored<>("100", program(), VmOutputs.of(program(), vm, memory, GuestAddresses.NONE));
        return VmDiff.between(new Edit<>(stored, inputs, ignored), new SilentCall());
    }

    private static Props<VmArgs> program() {
        return YamlVms.inputs(PROGRAM);
    }

    private static Props<VmArgs> edited(Props<VmArgs> inputs, String path, String yaml) {
        return inputs.with(PropertyPath.parse(path), yaml.equals("~") ? null : value(new Yaml().load(yaml)));
    }

    private static final class SilentCall implements Call {
        @Override
        public Optional<String> identity() {
            return Optional.of(urn());
        }

        @Override
        public boolean isDeclared() {
            return true;
        }

        @Override
        public Set<String> keepersOf(String object) {
            return Set.of();
        }

        @Override
        public String urn() {
            return "urn:pulumi:test::test::proxmox:index:VirtualMachine::web";
        }

        @Override
        public Optional<Duration> timeout() {
            return Optional.empty();
        }

        @Override
        public boolean awaitCancel(Duration longest) {
            return false;
        }

        @Override
        public void progress(String text) {}

        @Override
        public void info(String text) {}

        @Override
        public void warn(String text) {}
    }
}
