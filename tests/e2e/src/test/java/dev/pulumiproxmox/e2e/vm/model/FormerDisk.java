package dev.pulumiproxmox.e2e.vm.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * A declared disk as it was when it was last in its slot.
 *
 * @param program what was declared then
 */
record FormerDisk(Device device, FlatConfig vm, Program program) {
    String data() {
        return vm.get(device.slot() + ".data");
    }

    /** Whether it can be what a program now declares for the slot. */
    boolean fits(Program now) {
        String size = device.path() + ".size";
        String fileId = device.path() + ".fileId";
        boolean shrinks = now.has(size)
                && ObservedVm.mebibytes(now.text(size)) < Long.parseLong(vm.get(device.slot() + ".mebibytes"))
                && !(program.has(size)
                        && ObservedVm.mebibytes(program.text(size)) == ObservedVm.mebibytes(now.text(size)));
        return !shrinks
                && (!now.has(fileId) || now.agrees(program, fileId))
                && fixed().allMatch(setting -> !now.has(setting.path())
                        || setting.meaning(setting.live(now.at(setting.path()))).equals(vm.get(setting.place())));
    }

    void returnTo(FlatConfig expected) {
        Stream.concat(
                        Stream.of(".data", ".storage", ".mebibytes").map(place -> device.slot() + place),
                        fixed().map(SettingRow::place))
                .forEach(place -> expected.set(place, vm.get(place)));
    }

    /** Puts its slot back into a boot order, behind those that it followed. */
    void rejoin(List<String> order) {
        int position = vm.bootOrder().indexOf(device.slot());
        if (position >= 0 && !order.contains(device.slot())) {
            int next = order.size();
            while (next > 0 && !vm.bootOrder().subList(0, position).contains(order.get(next - 1))) {
                next--;
            }
            order.add(next, device.slot());
        }
    }

    private Stream<SettingRow> fixed() {
        return SettingRow.of(device).stream().filter(setting -> setting.is("fixed"));
    }
}
