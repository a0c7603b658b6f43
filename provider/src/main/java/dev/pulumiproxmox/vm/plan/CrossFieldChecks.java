package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Spellings;
import dev.pulumiproxmox.vm.agent.SeedAddresses;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Refuses settings that are each valid, but that Proxmox would reject together, or only at the next start. */
final class CrossFieldChecks {
    private CrossFieldChecks() {}

    static void check(Draft draft) {
        VmConfig config = draft.config();
        long balloon = number(config, "balloon", 0);
        if (balloon > config.memoryMb() && isKnown(draft, "memory")) {
            blame(draft, "balloon", "memory")
                    .ifPresent(path -> draft.refuse(
                            path,
                            "the balloon's " + balloon + " MiB would be more than the VM's " + config.memoryMb(),
                            "Keep memory.balloonMb at or below memory.sizeMb"));
        }
        long cores = number(config, "cores", 1) * number(config, "sockets", 1);
        if (number(config, "vcpus", 0) > cores && isKnown(draft, "cpu")) {
            blame(draft, "vcpus", "cores", "sockets")
                    .ifPresent(path -> draft.refuse(
                            path,
                            "the VM would plug in more cores than its " + cores,
                            "Keep cpu.vcpus at or below cpu.cores times cpu.sockets"));
        }
        checkBootOrder(draft);
        checkPassthrough(draft);
        checkWait(draft);
        config.drives().forEach(drive -> blame(draft, drive.slot()).ifPresent(path -> checkLimits(draft, drive)));
    }

    private static void checkBootOrder(Draft draft) {
        PropertyPath path = PropertyPath.of("bootOrder");
        boolean devicesKnown =
                VmSettings.CATALOG.deviceKinds().stream().allMatch(kind -> isKnown(draft, kind.property()));
        if (devicesKnown && !draft.desired().isFrozen(path)) {
            Spellings.words(draft.desired().declared().text(VmConfig.BOOT_ORDER)).stream()
                    .filter(slot -> !draft.config().has(slot))
                    .forEach(slot -> draft.refuse(
                            path, "the VM has no " + slot, "Declare that device, or take it out of the order"));
        }
    }

    private static void checkPassthrough(Draft draft) {
        draft.desired().declared().devices().forEach((key, path) -> {
            boolean needsSource = Slots.isNumbered(key, "hostpci") || Slots.isNumbered(key, "usb");
            if (needsSource
                    && draft.reasons().containsKey(key)
                    && Stream.of("host", "mapping")
                            .noneMatch(source -> draft.desired().inputs().has(path.child(source))
                                    || draft.config().options(key).containsKey(source))) {
                draft.refuse(path, "nothing says which device to pass through", "Give a mapping or a host");
            }
        });
    }

    private static void checkWait(Draft draft) {
        DesiredState desired = draft.desired();
        PropertyPath path = PropertyPath.of("waitFor");
        WaitFor wait = desired.args().waitFor();
        boolean needsAgent = wait == WaitFor.CLOUD_INIT
                || (wait == WaitFor.IP
                        && SeedAddresses.of(desired.args()).ipv4().isEmpty())
                || (wait == WaitFor.IPV6
                        && SeedAddresses.of(desired.args()).ipv6().isEmpty());
        if (needsAgent
                && desired.isEdited(path)
                && !draft.config().hasAgent()
                && isKnown(draft, "agent")
                && isKnown(draft, "cloudInit")) {
            draft.refuse(
                    path,
                    "only the guest agent could end this wait, and the VM has no channel to one",
                    "Set cloudInit.installGuestAgent, or agent.enabled if the guest has an agent");
        }
    }

    private static void checkLimits(Draft draft, Drive drive) {
        PropertyPath path = PropertyPath.of("disks", drive.slot(), "limits");
        if (draft.desired().inputs().isUnknown(path)) {
            return;
        }
        Predicate<String> set =
                option -> !drive.options().getOrDefault(option, "0").matches("[0.]+");
        for (String unit : List.of("mbps", "iops")) {
            if (set.test(unit) && (set.test(unit + "_rd") || set.test(unit + "_wr"))) {
                draft.refuse(
                        path,
                        "the disk would have a limit for reads and writes together beside a separate one",
                        "Keep one kind, or set the other to 0");
            }
            for (String side : List.of("", "_rd", "_wr")) {
                String burst = unit + side + "_max";
                if ((set.test(burst) && !set.test(unit + side))
                        || (set.test(burst.replace("mbps", "bps") + "_length") && !set.test(burst))) {
                    draft.refuse(
                            path,
                            "the disk would have a burst with no limit under it, or a burst time with no burst",
                            "Add the limit that it belongs to");
                }
            }
        }
    }

    private static boolean isKnown(Draft draft, String property) {
        return !draft.desired().inputs().isUnknown(PropertyPath.of(property));
    }

    /** A property that changes one of the keys. What the program leaves as it is, is not its fault. */
    private static Optional<PropertyPath> blame(Draft draft, String... keys) {
        return Stream.of(keys)
                .flatMap(key -> draft.reasons().getOrDefault(key, Set.of()).stream())
                .findFirst();
    }

    private static long number(VmConfig config, String key, long unset) {
        String text = config.get(key);
        return text == null ? unset : Long.parseLong(text);
    }
}
