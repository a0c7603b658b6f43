package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A declared disk that went missing comes back as itself, or the preview says that it is blank. */
class ReturningDiskTest extends VmTest {
    private static final String TWO =
            "node: pve1\ndisks: {scsi0: {storage: local-lvm, size: 2G}, scsi1: {storage: local-lvm, size: 4G}}\n";
    private static final String DATA = "local-lvm:vm-100-disk-1";
    private static final String AGAIN = DATA + " is attached to scsi1 again";

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void attachesADiskThatWasDetachedByHand(boolean refresh) {
        create(TWO);
        pve.put(pve.path(ID) + "/resize", "disk", "scsi1", "size", "6G");
        if (refresh) {
            stack.refresh();
        }
        pve.configure(ID, "delete", "scsi1");
        if (refresh) {
            stack.refresh();
        }
        List<String> volumes = allVolumes();

        assertThat(stack.set("vm.cpu.cores", 2).preview().warnings()).contains(AGAIN);
        stack.up();

        assertThat(config().get("scsi1")).isEqualTo(DATA + ",size=6G");
        assertThat(config()).doesNotContainKey("unused0");
        assertThat(allVolumes()).isEqualTo(volumes);
        stack.assertSettled();
    }

    @Test
    void attachesADiskThatLeftTheProgramAndThenMovesAndGrowsIt() {
        create(TWO);
        stack.remove("vm.disks.scsi1").up();
        stack.assertSettled();

        stack.set("vm.disks.scsi1", Map.of("storage", "shared", "size", "8G"));

        assertThat(stack.preview().warnings()).contains(AGAIN);
        stack.up();
        assertThat(simulator.requests().matching("POST", ".+/move_disk")).hasSize(1);
        assertThat(config().get("scsi1")).startsWith("shared:").endsWith("size=8G");
        assertThat(config()).doesNotContainKey("unused0");
        stack.assertSettled();
    }

    @Test
    @Tag("cli")
    void attachesADetachedDiskThroughTheCli() {
        Stack real = cli().resource("vm", "VirtualMachine", TWO);
        real.up("--skip-preview");
        pve.configure(ID, "delete", "scsi1");
        real.refresh();

        assertThat(real.up("--skip-preview").warnings()).contains(AGAIN);

        assertThat(config().get("scsi1")).startsWith(DATA);
    }

    @Test
    void keepsADiskThatARunningVmHasNotLetGoOf() {
        create("disks: {sata0: {size: 1G}}");
        Map<String, String> before = config();
        stack.remove("vm.disks").up();

        stack.set("vm.disks.sata0.size", "1G").up();

        assertThat(config()).isEqualTo(before);
        assertThat(allVolumes()).hasSize(1);
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bootsFromTheRootDiskOfACloneAgain(boolean refresh) {
        pve.template(9000, "boot", "order=scsi0;net0");
        create("{cloneFrom: {vmId: 9000}, started: false, disks: {scsi0: {cache: writeback}}}");
        Map<String, String> before = config();
        pve.configure(ID, "delete", "scsi0");

        stack.set("vm.onBoot", true).up(refresh ? new String[] {"--refresh"} : new String[0]);

        assertThat(config()).containsAllEntriesOf(before);
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource({"efidisk0, efiDisk, '{type: 2m, preEnrolledKeys: true}'", "tpmstate0, tpm, '{version: v1.2}'"})
    void attachesEfiVariablesAndTpmStateAsTheyWereMade(String key, String property, String fixed) {
        create("{started: false, " + property + ": " + fixed + "}");
        String before = config().get(key);
        stack.remove("vm." + property).up();

        stack.set("vm." + property, Map.of()).up();

        assertThat(config().get(key)).isEqualTo(before);
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    disks.scsi1 | {size: 1G}      | its 4G cannot shrink to 1G
                    tpm         | {version: v1.2} | it was made with another version
                    """)
    void saysThatADiskIsBlankWhenTheOldOneNoLongerFits(String path, String value, String reason) {
        create(TWO + "tpm: {}\nstarted: false");
        stack.remove("vm." + path).up();
        String old = config().get("unused0");

        stack.set("vm." + path, Values.yaml(value));

        assertThat(stack.preview().warnings()).contains("a new, blank disk", old + " stays unused, since " + reason);
        stack.up();
        assertThat(config()).containsEntry("unused0", old);
        stack.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void saysThatADiskIsBlankWhenTheOldOneIsGone(boolean refresh) {
        create(TWO);
        deleteDataDisk();
        if (refresh) {
            stack.refresh();
        }

        assertThat(stack.set("vm.cpu.cores", 2).preview().warnings())
                .contains("scsi1 gets a new, blank disk: its volume " + DATA + " is gone");
        stack.up();
        stack.assertSettled();
    }

    @Test
    void makesNoBlankDiskThatAPreviewWithoutPreflightCouldNotShow() {
        create(TWO);
        deleteDataDisk();
        stack.config("preflight", false).set("vm.cpu.cores", 2);

        assertThat(stack.failingUp().errors()).contains("scsi1 would get a new, blank disk", "--refresh");
        assertNoWrite();

        assertThat(stack.preview("--refresh").warnings()).contains("scsi1 gets a new, blank disk");
        stack.up("--refresh");
    }

    @Test
    void doesNotTakeAnotherVolumeThatGotTheOldName() {
        create(TWO);
        stack.remove("vm.disks.scsi1").up();
        pve.configure(ID, "delete", "unused0");
        stack.refresh();
        pve.configure(ID, "scsi5", "local-lvm:4");
        pve.configure(ID, "delete", "scsi5");

        stack.set("vm.disks.scsi1.size", "4G").up();

        assertThat(config()).containsEntry("unused0", DATA);
    }

    @Test
    void leavesAVolumeInTheSlotThatAnAdminMovedItTo() {
        create(TWO);
        pve.configure(ID, "delete", "scsi1");
        pve.configure(ID, "scsi5", DATA);

        Run run = stack.up("--refresh");

        assertThat(run.warnings()).contains("scsi1 gets a new, blank disk: its volume " + DATA + " is in scsi5 now");
        assertThat(config().get("scsi1")).doesNotContain(DATA);
    }

    @ParameterizedTest(name = "detached in the same run: {0}")
    @ValueSource(booleans = {true, false})
    void followsAVolumeThatAMigrationRenames(boolean sameRun) {
        create(TWO);
        pve.post("/nodes/pve2/storage/local-lvm/content", "vmid", ID, "filename", "vm-100-disk-1", "size", "1G");
        stack.remove("vm.disks.scsi1");
        if (!sameRun) {
            stack.up();
        }
        stack.set("vm.node", "pve2").up();
        String renamed = config().get("unused0");

        stack.set("vm.disks.scsi1.size", "4G").up();

        assertThat(renamed).isNotEqualTo(DATA);
        assertThat(config().get("scsi1")).isEqualTo(renamed + ",size=4G");
    }

    @Test
    void attachesADiskThatARollbackDetached() {
        create("disks: {scsi0: {storage: local-lvm, size: 2G}}");
        pve.post(pve.path(ID) + "/snapshot", "snapname", "before");
        declare(TWO).up();
        pve.post(pve.path(ID) + "/snapshot/before/rollback");

        assertThat(stack.up("--refresh").warnings()).contains(AGAIN);

        assertThat(config().get("scsi1")).startsWith(DATA);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{size: 1G}", "{size: 9G}", "{storage: shared}", "{volume: 'shared:9999/vm-9999-disk-1.raw'}"})
    void refusesASlotThatHoldsTheVolumeOfAnotherOwner(String disk) {
        pve.vm(9999, "scsi0", "shared:1", "scsi1", "shared:1");
        String foreign = "shared:9999/vm-9999-disk-0.raw";
        create(PLAIN);
        pve.configure(ID, "scsi1", foreign);

        stack.set("vm.disks.scsi1", Values.yaml(disk));

        String refusal = "disks.scsi1: scsi1 holds " + foreign + ", which belongs to VM 9999";
        assertThat(stack.failingPreview().errors()).startsWith(refusal).hasLineCount(1);
        assertThat(stack.failingUp("--skip-preview").errors()).startsWith(refusal);
        assertThat(stack.failingPreview("--refresh").errors()).startsWith(refusal);
        assertNoWrite();
        stack.set("vm.disks.scsi1", Map.of("volume", foreign)).up();
        stack.assertSettled();
    }

    private void deleteDataDisk() {
        pve.configure(ID, "delete", "scsi1");
        pve.configure(ID, "delete", "unused0");
    }
}
