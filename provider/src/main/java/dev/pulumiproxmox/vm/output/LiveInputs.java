package dev.pulumiproxmox.vm.output;

import dev.pulumiproxmox.protocol.model.InputCheck;
import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.check.VmCheck;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.plan.Baselines;
import dev.pulumiproxmox.vm.plan.DeclaredVolume;
import dev.pulumiproxmox.vm.plan.DesiredState;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The inputs that a refresh or an import stores. */
public final class LiveInputs {
    private LiveInputs() {}

    /** The program's own spelling, except where the VM has drifted from it. */
    public static Props<VmArgs> refreshed(Props<VmArgs> inputs, LiveVm vm, VmConfig baseline) {
        VmConfig config = vm.config();
        Declared declared = VmSettings.declared(inputs);
        Props<VmArgs> result = inputs;
        for (Declared.DeclaredValue wanted : declared.values().values()) {
            Setting setting = wanted.setting();
            // Turning that off in state would change the seed, though only the agent's channel has drifted.
            if (!wanted.isMetBy(config) && !setting.path().last().equals("installGuestAgent")) {
                Value live = setting.on(config).read(config.get(setting.address()));
                // What the inputs lack is not owned, and would never return to its baseline.
                if (live != null || baseline.get(setting.address()) == null) {
                    result = result.with(setting.path(), live);
                }
            }
        }
        for (Map.Entry<String, PropertyPath> device : declared.devices().entrySet()) {
            String key = device.getKey();
            if (!config.has(key)
                    || !VmSettings.CATALOG.kindOf(key, config).equals(VmSettings.CATALOG.kindAt(device.getValue()))) {
                result = result.with(device.getValue(), null);
            } else if (config.drive(key).filter(drive -> !drive.isCdrom()).isPresent()) {
                result = withVolume(result, device.getValue(), config.drive(key).orElseThrow());
            }
        }
        if (inputs.value().started() != null) {
            result = result.with(PropertyPath.of("started"), new Value.Bool(vm.running()));
        }
        if (inputs.value().template() != null) {
            result = result.with(PropertyPath.of("template"), new Value.Bool(config.isTemplate()));
        }
        return result;
    }

    private static Props<VmArgs> withVolume(Props<VmArgs> inputs, PropertyPath device, Drive drive) {
        DeclaredVolume wanted = DeclaredVolume.at(inputs, device);
        Props<VmArgs> result = inputs;
        if (wanted.storage() != null) {
            result = result.with(
                    device.child("storage"),
                    drive.storage().map(Value.Text::new).orElse(null));
        }
        DiskSize size = drive.size().orElse(null);
        if (wanted.size() != null && size != null && size.compareTo(wanted.size()) < 0) {
            result = result.with(device.child("size"), new Value.Text(size.toString()));
        }
        return wanted.isAttachedTo(drive) ? result : result.with(device.child("volume"), new Value.Text(drive.file()));
    }

    /** What a person would write: no defaults, nothing that Proxmox chose, and no seed, which stays as it is undeclared. */
    public static Props<VmArgs> imported(LiveVm vm) {
        VmConfig config = Baselines.of(vm.config());
        Props<VmArgs> inputs =
                new Props<>(VmArgs.class, VmSettings.CATALOG.readBack(config, Declared.NOTHING, Set.of()), Set.of());
        for (Declared.DeclaredValue wanted :
                VmSettings.declared(inputs).values().values()) {
            Setting setting = wanted.setting();
            if (setting.isSame(wanted.text(), null) || setting.means(Meaning.Mac.class)) {
                inputs = without(inputs, setting.path());
            }
        }
        for (Drive drive : config.drives()) {
            for (String property : drive.isOwnedBy(vm.id()) ? List.of("volume") : List.of("storage", "size")) {
                inputs = inputs.with(PropertyPath.of("disks", drive.slot(), property), null);
            }
        }
        // An order that names the seed, or a device that is gone, would tie the program to what it does not declare.
        if (!config.bootOrder().stream().allMatch(config::has)) {
            inputs = inputs.with(PropertyPath.of("bootOrder"), null);
        }
        for (Declared.DeclaredValue wanted :
                VmSettings.declared(inputs).values().values()) {
            PropertyPath path = wanted.setting().path();
            // Pulumi's YAML host refuses a property that has the name of its parent, as usb3 in the slot usb3.
            boolean namedAsParent =
                    path.steps().size() > 1 && path.last().equals(path.parent().last());
            if (namedAsParent
                    || !Objects.requireNonNull(inputs.at(path)).texts().allMatch(PrintedText::survives)) {
                inputs = without(inputs, path);
            }
        }
        inputs = withoutRefused(inputs);
        return inputs.with(DesiredState.IMPORTED, new Value.Bool(true))
                .with(PropertyPath.of("node"), new Value.Text(vm.node()))
                .with(PropertyPath.of("vmId"), new Value.Num(vm.id()))
                .with(PropertyPath.of("template"), vm.config().isTemplate() ? new Value.Bool(true) : null);
    }

    /** Proxmox holds values that a program may not declare, such as an ISO as a disk. They are safe undeclared. */
    private static Props<VmArgs> withoutRefused(Props<VmArgs> inputs) {
        Problems refused = new Problems();
        VmCheck.check(InputCheck.run(inputs, refused), refused);
        Props<VmArgs> result = inputs;
        for (Problem problem : refused.errors()) {
            PropertyPath path = problem.path();
            // A list goes as a whole, and so does an object that lacks a required property.
            boolean whole = path.steps().size() > 1 && (path.last().matches("[0-9]+") || !inputs.has(path));
            result = without(result, whole ? path.parent() : path);
        }
        return result.tree().equals(inputs.tree()) ? inputs : withoutRefused(result);
    }

    /** Also drops a group that is left empty. An empty device still says that the device is there. */
    private static Props<VmArgs> without(Props<VmArgs> inputs, PropertyPath path) {
        Props<VmArgs> result = inputs.with(path, null);
        boolean emptyGroup = path.steps().size() > 1
                && Value.Fields.EMPTY.equals(result.at(path.parent()))
                && (VmSettings.CATALOG.kindAt(path).isEmpty() || path.steps().size() > 3);
        return emptyGroup ? result.with(path.parent(), null) : result;
    }
}
