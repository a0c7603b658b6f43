package dev.pulumiproxmox.e2e.vm.model;

import dev.pulumiproxmox.e2e.vm.model.Device.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out from the design's rules alone what one {@code up} must make of a VM, or why it must refuse. */
final class Oracle {
    /**
     * What an {@code up} starts from.
     *
     * @param before the VM, or for a create the VM as Proxmox makes it from its source
     * @param last the inputs of the last {@code up}
     * @param dataOf names the data on a volume; empty if there is no such volume
     * @param formerDisks by slot
     * @param ownData what the VM's own volumes hold, attached or not
     */
    record Past(
            boolean create,
            FlatConfig before,
            FlatConfig baseline,
            Program last,
            UnaryOperator<String> dataOf,
            Map<String, FormerDisk> formerDisks,
            Set<String> ownData) {}

    final FlatConfig expected;
    final Refusals refusals = new Refusals();

    /** The drives that leave their slot. */
    private final Set<String> unplugged = new HashSet<>();

    /** The slots that get their former volume. */
    private final Set<String> returned = new HashSet<>();

    private final Past past;
    private final Program program;

    Oracle(Past past, Program program) {
        this.past = past;
        this.program = program;
        expected = past.before.copy();
        removeDevices();
        restoreBootOrder();
        program.devices().stream()
                .filter(device -> !program.ignores(device.path()) && !expected.has(device))
                .forEach(this::add);
        expected.set("boot.order", existing(expected.bootOrder()));
        settings();
        program.devices().stream()
                .filter(device -> device.hasVolume() && expected.has(device))
                .forEach(this::volume);
        powerAndPlace();
        refusals.ofWhole(past, program, expected, unplugged);
    }

    private void removeDevices() {
        program.removals().forEach(this::drop);
        past.last.devices().stream()
                .filter(device -> !program.has(device.path()) && !program.ignores(device.path()))
                .filter(device -> expected.has(device) && !past.baseline.has(device))
                .forEach(device -> drop(device.slot()));
    }

    private void restoreBootOrder() {
        List<String> order = new ArrayList<>(expected.bootOrder());
        past.formerDisks.values().stream()
                .filter(former -> program.has(former.device().path())
                        && past.before.get(former.device().slot()).isEmpty())
                .forEach(former -> former.rejoin(order));
        expected.set("boot.order", String.join(";", order));
    }

    private boolean returns(FormerDisk former) {
        String data = former.data();
        return !program.has(former.device().path() + ".volume")
                && past.ownData.contains(data)
                && Device.COMMON.stream()
                        .noneMatch(other -> expected.get(other.slot() + ".data").equals(data)
                                || (program.has(other.path() + ".volume")
                                        && past.dataOf
                                                .apply(program.text(other.path() + ".volume"))
                                                .equals(data)))
                && former.fits(program);
    }

    private void drop(String slot) {
        expected.deviceIn(slot).filter(Device::isDrive).ifPresent(drive -> unplugged.add(slot));
        expected.drop(slot);
    }

    private void add(Device device) {
        String slot = device.slot();
        String path = device.path();
        refusals.must(expected.has(Kind.DISK.in(slot)), "holds the disk");
        drop(slot);
        expected.add(device);
        SettingRow.of(device)
                .forEach(setting -> expected.set(
                        setting,
                        program.has(setting.path()) ? setting.live(program.at(setting.path())) : setting.initial()));
        SettingRow.of(device).stream()
                .filter(setting ->
                        program.ignores(setting.path()) || (setting.is("kept") && !program.has(setting.path())))
                .forEach(setting -> expected.set(setting.place(), FlatConfig.ANY));

        FormerDisk former = past.formerDisks.get(slot);
        if (device.hasVolume() && former != null && returns(former)) {
            former.returnTo(expected);
            returned.add(slot);
            return;
        } else if (device.hasVolume()) {
            expected.set(slot + ".storage", FlatConfig.ANY);
            expected.set(slot + ".data", FlatConfig.ANY);
        }
        if (device.kind() == Kind.DISK) {
            boolean image = program.has(path + ".fileId");
            refusals.must(
                    !image && !program.has(path + ".size") && !program.has(path + ".volume"),
                    "nothing says what to put there");
            // A refresh that finds the disk gone leaves no old value for an ignored path to keep.
            refusals.may(program.ignores(path + ".size") || program.ignores(path + ".fileId"), "out of ignoreChanges");
            expected.set(
                    slot + ".mebibytes",
                    program.ignores(path + ".size")
                            ? FlatConfig.ANY
                            : image ? SequenceCluster.IMAGE_GIBIBYTES * 1024 + "" : "0");
        }
    }

    private void settings() {
        Map<SettingRow, String> declaredValues = program.declaredValues();
        Set<String> declared =
                declaredValues.keySet().stream().map(SettingRow::place).collect(Collectors.toSet());
        past.last.declaredValues().keySet().stream()
                .filter(setting -> !declared.contains(setting.place())
                        && !setting.is("kept")
                        && !setting.is("fixed")
                        && isOpen(setting))
                .forEach(setting -> expected.set(setting, baselineOf(setting)));
        declaredValues.forEach((setting, live) -> {
            if (isOpen(setting)) {
                refusals.must(
                        setting.is("fixed") && !expected.get(setting.place()).equals(setting.meaning(live)),
                        "it was fixed when");
                // A machine type is met by any pinned version of itself.
                boolean pinned = setting.path().equals("machine")
                        && expected.get(setting.place()).startsWith("pc-" + live + "-");
                expected.set(setting, pinned ? expected.get(setting.place()) : live);
            }
        });
    }

    private boolean isOpen(SettingRow setting) {
        return !program.ignores(setting.path())
                && Device.COMMON.stream()
                        .noneMatch(device -> setting.path().startsWith(device.path() + ".") && !expected.has(device));
    }

    private String baselineOf(SettingRow setting) {
        if (setting.path().equals("bootOrder")) {
            return existing(past.baseline.bootOrder());
        } else if (setting.path().equals("cloudInit.password")) {
            return "";
        }
        boolean ofOurDevice =
                setting.is("initial") && past.baseline.get(setting.key()).isEmpty();
        return ofOurDevice ? setting.initial() : past.baseline.get(setting.place());
    }

    /** Proxmox takes a deleted device out of the boot order. */
    private String existing(List<String> slots) {
        return slots.stream()
                .filter(slot ->
                        slot.equals(FlatConfig.ANY) || !expected.get(slot).isEmpty())
                .collect(Collectors.joining(";"));
    }

    private void volume(Device device) {
        String slot = device.slot();
        String path = device.path();
        boolean existed = (past.before.has(device) && !unplugged.contains(slot)) || returned.contains(slot);
        refusals.must(past.create && existed && program.has(path + ".fileId"), "from its source");
        if (program.wants(path + ".volume")) {
            String volume = program.text(path + ".volume");
            String data = past.dataOf.apply(volume);
            // The disk of a new clone may get the name that a destroyed volume had.
            refusals.must(data.isEmpty() && !past.create, "does not exist|has no ");
            refusals.may(data.isEmpty(), "does not exist|has no ");
            expected.set(slot + ".data", data.isEmpty() ? FlatConfig.ANY : data);
            expected.set(slot + ".storage", volume.substring(0, volume.indexOf(':')));
            expected.set(slot + ".mebibytes", FlatConfig.ANY);
        }
        boolean foreign = expected.get(slot + ".data").equals(past.dataOf.apply(SequenceCluster.FOREIGN_VOLUME));
        refusals.must(
                foreign
                        && existed
                        && !program.has(path + ".volume")
                        && !past.baseline.get(slot + ".data").equals(expected.get(slot + ".data"))
                        && Stream.of(".size", ".storage", ".fileId")
                                .anyMatch(property -> program.wants(path + property)),
                "belongs to VM 9999|does not belong to this VM|cannot shrink");
        if (program.wants(path + ".storage")) {
            boolean moves = existed && !expected.get(slot + ".storage").equals(program.text(path + ".storage"));
            refusals.must(moves && foreign, "does not belong to this VM");
            refusals.may(
                    moves && device.kind() == Kind.TPM && past.before.isOn("started"), "TPM's state while the VM runs");
            expected.set(slot + ".storage", program.text(path + ".storage"));
        }
        if (program.wants(path + ".size")) {
            long wanted = ObservedVm.mebibytes(program.text(path + ".size"));
            long actual = Long.parseLong(expected.get(slot + ".mebibytes"));
            boolean edited =
                    !past.last.has(path + ".size") || ObservedVm.mebibytes(past.last.text(path + ".size")) != wanted;
            refusals.must(wanted < actual && edited && !returned.contains(slot), "cannot shrink");
            refusals.must(wanted > actual && foreign, "does not belong to this VM");
            expected.set(slot + ".mebibytes", Long.toString(Math.max(wanted, actual)));
        }
    }

    private void powerAndPlace() {
        if (program.wants("node") && !program.agrees(past.last, "node")) {
            expected.set("node", program.text("node"));
        }
        if (program.wants("started")) {
            expected.set("started", program.at("started").asBoolean() ? "1" : "");
        }
        if (program.at("template").asBoolean()) {
            expected.set("template", "1");
            expected.set("started", "");
        }
    }
}
