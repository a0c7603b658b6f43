package dev.pulumiproxmox.vm.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.YamlVms;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.output.VmOutputs;
import dev.pulumiproxmox.vm.seed.SeedPlanner;
import dev.pulumiproxmox.vm.state.VmMemory;
import dev.pulumiproxmox.vm.step.ChangePool;
import dev.pulumiproxmox.vm.step.Convert;
import dev.pulumiproxmox.vm.step.Grow;
import dev.pulumiproxmox.vm.step.Migrate;
import dev.pulumiproxmox.vm.step.Move;
import dev.pulumiproxmox.vm.step.Reboot;
import dev.pulumiproxmox.vm.step.Start;
import dev.pulumiproxmox.vm.step.Step;
import dev.pulumiproxmox.vm.step.StepNeeds;
import dev.pulumiproxmox.vm.step.Stop;
import dev.pulumiproxmox.vm.step.UploadSeed;
import dev.pulumiproxmox.vm.step.Write;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A program and a live configuration in, steps out. Each row gives the VM some keys beyond {@link #LIVE}. */
class PlannerTest {
    private static final String LIVE =
            """
            cores: 2
            memory: 2048
            boot: order=scsi0
            scsi0: lvm:vm-100-disk-0,size=10G
            """;
    private static final boolean RUNNING = true;
    private static final boolean STOPPED = false;

    static Stream<Arguments> plans() {
        return Stream.of(
                arguments("nothing differs", "{cpu: {cores: 2}, disks: {scsi0: {size: 10G}}}", "", RUNNING, List.of()),
                arguments(
                        "settings share one write",
                        "{cpu: {cores: 4}, onBoot: true}",
                        "",
                        RUNNING,
                        List.of(new Write(Map.of("cores", "4", "onboot", "1"), List.of(), false))),
                arguments(
                        "an option leaves the rest of its key",
                        "{networks: {net0: {vlan: 30}}}",
                        "net0: virtio=BC:24:11:00:00:01,bridge=vmbr7",
                        RUNNING,
                        List.of(Write.of("net0", "virtio=BC:24:11:00:00:01,bridge=vmbr7,tag=30"))),
                arguments(
                        "a stop precedes the write",
                        "{cpu: {cores: 4}, started: false}",
                        "",
                        RUNNING,
                        List.of(new Stop(), Write.of("cores", "4"))),
                arguments(
                        "a start follows the write",
                        "{cpu: {cores: 4}, started: true}",
                        "",
                        STOPPED,
                        List.of(Write.of("cores", "4"), new Start(true))),
                arguments(
                        "a start that waits for nothing does not wait for HA",
                        "{started: true, waitFor: none}",
                        "",
                        STOPPED,
                        List.of(new Start(false))),
                arguments(
                        "a cold change reboots if it may",
                        "{cpu: {cores: 4}, rebootOnChange: true}",
                        "",
                        RUNNING,
                        List.of(Write.of("cores", "4"), new Reboot())),
                arguments(
                        "a hot change does not",
                        "{onBoot: true, rebootOnChange: true}",
                        "",
                        RUNNING,
                        List.of(Write.of("onboot", "1"))),
                arguments(
                        "a template is stopped first",
                        "{template: true}",
                        "",
                        RUNNING,
                        List.of(new Stop(), new Convert())),
                arguments(
                        "a new disk joins the others",
                        "{disks: {scsi1: {size: 5G}}}",
                        "",
                        STOPPED,
                        List.of(Write.of("scsi1", "lvm:5"))),
                arguments(
                        "a disk moves before it grows",
                        "{disks: {scsi0: {storage: ceph, size: 20G}}}",
                        "",
                        RUNNING,
                        List.of(move("scsi0", "ceph"), new Grow("scsi0", "ceph", new DiskSize(20L << 30), false))),
                arguments(
                        "a removed disk is detached, not destroyed",
                        "{removeDevices: [scsi1]}",
                        "scsi1: lvm:vm-100-disk-1,size=1G",
                        STOPPED,
                        List.of(Write.of("scsi1", null))),
                arguments(
                        "a running VM lets go of an ISO before its drive goes",
                        "{removeDevices: [ide2]}",
                        "ide2: local:iso/a.iso,media=cdrom",
                        RUNNING,
                        List.of(Write.of("ide2", "none,media=cdrom"), Write.of("ide2", null))),
                arguments(
                        "a migration precedes the write",
                        "{node: pve2, cpu: {cores: 4}}",
                        "",
                        RUNNING,
                        List.of(new Migrate("pve2", Map.of()), Write.of("cores", "4"))),
                arguments(
                        "a device leaves before a migration",
                        "{node: pve2, removeDevices: [usb0]}",
                        "usb0: host=1-2",
                        STOPPED,
                        List.of(Write.of("usb0", null), new Migrate("pve2", Map.of()))),
                arguments(
                        "a pool is no key", "{pool: new}", "pool: old", RUNNING, List.of(new ChangePool("old", "new"))),
                arguments("an unknown value is not written", "{cpu: {cores: unknown}}", "", RUNNING, List.of()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("plans")
    void plansTheStepsInOrder(String name, String program, String keys, boolean running, List<Step> steps) {
        Plan plan = plan(program, keys, running);
        assertThat(plan.errors()).isEmpty();
        assertThat(plan.steps()).containsExactlyElementsOf(steps);
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments("{disks: {scsi0: {size: 5G}}}", "", "disks.scsi0.size", "cannot shrink scsi0"),
                arguments(
                        "{disks: {scsi1: {size: 5G}}}",
                        "scsi1: ceph:vm-200-disk-0,size=1G",
                        "disks.scsi1.size",
                        "does not belong to this VM"),
                arguments("{removeDevices: [scsi0]}", "protection: 1", "removeDevices", "is protected"),
                arguments("{started: true}", "template: 1", "started", "is a template"),
                arguments("{node: pve2}", "ide2: local:iso/a.iso,media=cdrom", "node", "cannot reach"),
                arguments("{memory: {balloonMb: 4096}}", "", "memory.balloonMb", "more than the VM's 2048"));
    }

    @ParameterizedTest(name = "{2}: {3}")
    @MethodSource("refusals")
    void aRefusalIsAChangeOfItsProperty(String program, String keys, String path, String cause) {
        Plan plan = plan(program, keys, STOPPED);
        assertThat(plan.errors()).singleElement().satisfies(error -> {
            assertThat(error.path()).hasToString(path);
            assertThat(error.cause()).contains(cause);
        });
        assertThat(plan.changes()).contains(PropertyPath.parse(path));
    }

    @Test
    void aSeedIsUploadedBeforeItsDriveIsWritten() {
        Plan plan = plan(
                "{cloudInit: {delivery: cdrom, slot: ide2, user: ops}}",
                "smbios1: uuid=6f1e4a2c-0000-4000-8000-000000000001",
                STOPPED);
        UploadSeed upload = (UploadSeed) plan.steps().get(0);
        assertThat(plan.steps()).containsExactly(upload, Write.of("ide2", upload.file() + ",media=cdrom"));
        assertThat(plan.needs().uploads()).containsExactly(upload.file());
    }

    @Test
    void theStepsTellWhatThePlanNeeds() {
        StepNeeds needs = plan(
                        "{node: pve2, pool: new, started: false, disks: {scsi0: {storage: ceph}}}",
                        "pool: old",
                        RUNNING)
                .needs();
        assertThat(needs.vmPrivileges())
                .containsExactlyInAnyOrder("VM.PowerMgmt", "VM.Migrate", "VM.Config.Disk", "VM.Allocate");
        assertThat(needs.diskStorages()).containsExactly("ceph");
        assertThat(needs.changedPools()).containsExactly("old", "new");
        assertThat(needs.joinedPools()).containsExactly("new");
    }

    @Test
    void aPlanIsFinal() {
        Plan plan = plan("{cpu: {cores: 4}}", "", STOPPED);
        plan.copyProblems().error(PropertyPath.ROOT, "found later", "");
        assertThat(plan.errors()).isEmpty();
        assertThatThrownBy(() -> plan.steps().clear()).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> plan.changes().clear()).isInstanceOf(UnsupportedOperationException.class);
    }

    private static Move move(String slot, String storage) {
        return new Move(slot, storage, null, PropertyPath.of("disks", slot, "storage"));
    }

    /** Plans for VM 100 on pve1, of which the last run declared nothing. */
    private static Plan plan(String program, String keys, boolean running) {
        LiveVm vm = LiveVm.stopped(100, "pve1", YamlVms.config(LIVE + keys)).withRunning(running);
        Props<VmArgs> nothing = YamlVms.inputs("{}");
        VmMemory memory = VmMemory.meeting(vm.config(), Map.of()).seeing(vm);
        var stored = new Stored<>("100", nothing, VmOutputs.of(nothing, vm, memory, GuestAddresses.NONE));
        var identity =
                new DesiredState.Identity("urn", "web", Marker.of(GuestKind.VM, "urn"), FileNames.urnHash("urn"));
        DesiredState desired =
                DesiredState.ofEdit(identity, new Edit<>(stored, YamlVms.inputs(program), List.of()), vm);
        var facts = new ClusterFacts(
                Map.of("pve1", storagesOn("pve1"), "pve2", storagesOn("pve2")),
                Set.of("local"),
                Set.of(),
                storage -> true,
                volume -> false,
                true,
                null,
                false);
        return Planner.plan(desired, vm, facts, SeedPlanner::new);
    }

    private static Map<String, Listed.Storage> storagesOn(String node) {
        Set<String> raw = Set.of("raw");
        return Map.of(
                "local", new Listed.Storage("local", node, "dir", Set.of("iso"), raw, false, true, 100, 50),
                "lvm", new Listed.Storage("lvm", node, "lvmthin", Set.of("images"), raw, false, true, 100, 50),
                "ceph", new Listed.Storage("ceph", node, "rbd", Set.of("images"), raw, true, true, 100, 90));
    }
}
