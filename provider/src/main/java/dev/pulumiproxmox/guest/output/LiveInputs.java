package dev.pulumiproxmox.guest.output;

import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.GuestDrive;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.plan.DeclaredVolume;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.protocol.model.InputCheck;
import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.settings.Catalog;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/** The inputs that a refresh or an import stores. */
public final class LiveInputs {
    private LiveInputs() {}

    /** The program's own spelling, except where the guest has drifted from it. */
    public static <A extends Record & GuestArgs> Props<A> refreshed(
            Props<A> inputs, Declared declared, LiveGuest<?> guest, GuestConfig<?, ?> baseline) {
        GuestConfig<?, ?> config = guest.config();

        Props<A> result = inputs;
        for (Declared.DeclaredValue wanted : declared.values().values()) {
            Setting setting = wanted.setting();

            if (!wanted.isMetBy(config)) {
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
                    || !config.catalog()
                            .kindOf(key, config)
                            .equals(config.catalog().kindAt(device.getValue()))) {
                result = result.with(device.getValue(), null);
            } else if (config.drive(key).filter(drive -> !drive.isCdrom()).isPresent()) {
                result = withVolume(result, device.getValue(), config.drive(key).orElseThrow());
            }
        }
        if (inputs.value().started() != null) {
            result = result.with(PropertyPath.of("started"), new Value.Bool(guest.running()));
        }
        if (inputs.value().template() != null) {
            result = result.with(PropertyPath.of("template"), new Value.Bool(config.isTemplate()));
        }
        return result;
    }

    private static <A extends Record & GuestArgs> Props<A> withVolume(
            Props<A> inputs, PropertyPath device, GuestDrive drive) {
        DeclaredVolume wanted = DeclaredVolume.at(inputs, device);
        Props<A> result = inputs;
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

    /**
     * What a person would write for a configuration: no defaults, and nothing that Proxmox chose.
     *
     * @param read every property of the configuration that may be imported
     * @param check the resource's own input check
     */
    public static <A extends Record & GuestArgs> Props<A> imported(
            Props<A> read, LiveGuest<?> guest, BiConsumer<Props<A>, Problems> check) {
        Catalog<?> catalog = guest.config().catalog();
        Declared declared = catalog.declared(read);
        Props<A> inputs = read;
        for (Declared.DeclaredValue wanted : declared.values().values()) {
            Setting setting = wanted.setting();
            PropertyPath path = setting.path();
            // Pulumi's YAML host refuses a property that has the name of its parent, as usb3 in the slot usb3.
            boolean namedAsParent =
                    path.steps().size() > 1 && path.last().equals(path.parent().last());
            if (setting.isSame(wanted.text(), null)
                    || setting.means(Meaning.Mac.class)
                    || namedAsParent
                    || !Objects.requireNonNull(read.at(path)).texts().allMatch(PrintedText::survives)) {
                inputs = without(inputs, path, catalog);
            }
        }
        for (GuestDrive drive : guest.config().drives()) {
            PropertyPath device = declared.devices().get(drive.slot());
            for (String property : drive.isOwnedBy(guest.id()) ? List.of("volume") : List.of("storage", "size")) {
                inputs = device == null ? inputs : inputs.with(device.child(property), null);
            }
        }
        return withoutRefused(inputs, catalog, check)
                .with(DesiredGuest.IMPORTED, new Value.Bool(true))
                .with(PropertyPath.of("node"), new Value.Text(guest.node()))
                .with(PropertyPath.of("vmId"), new Value.Num(guest.id()))
                .with(PropertyPath.of("template"), guest.config().isTemplate() ? new Value.Bool(true) : null);
    }

    /** Proxmox holds values that a program may not declare, such as an ISO as a disk. They are safe undeclared. */
    private static <A extends Record & GuestArgs> Props<A> withoutRefused(
            Props<A> inputs, Catalog<?> catalog, BiConsumer<Props<A>, Problems> check) {
        Problems refused = new Problems();
        check.accept(InputCheck.run(inputs, refused), refused);
        Props<A> result = inputs;
        for (Problem problem : refused.errors()) {
            PropertyPath path = problem.path();
            // A list goes as a whole, and so does an object that lacks a required property.
            boolean whole = path.steps().size() > 1 && (path.last().matches("[0-9]+") || !inputs.has(path));
            result = without(result, whole ? path.parent() : path, catalog);
        }
        return result.tree().equals(inputs.tree()) ? inputs : withoutRefused(result, catalog, check);
    }

    /** Also drops a group that is left empty. An empty device still says that the device is there. */
    private static <A extends Record & GuestArgs> Props<A> without(
            Props<A> inputs, PropertyPath path, Catalog<?> catalog) {
        Props<A> result = inputs.with(path, null);
        boolean emptyGroup = path.steps().size() > 1
                && Value.Fields.EMPTY.equals(result.at(path.parent()))
                && (catalog.kindAt(path).isEmpty() || path.steps().size() > 3);
        return emptyGroup ? result.with(path.parent(), null) : result;
    }
}
