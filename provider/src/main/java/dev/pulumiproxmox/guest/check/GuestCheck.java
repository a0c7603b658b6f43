package dev.pulumiproxmox.guest.check;

import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.args.GuestArgs;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.DiskSize;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.settings.Spellings;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the input errors that a VM and a container can both have, and that no single annotation can detect. */
public record GuestCheck<A extends Record & GuestArgs>(GuestKind kind, Props<A> inputs, Problems problems) {
    private static final int LONGEST_DESCRIPTION = 8192;

    /**
     * Runs every check.
     *
     * @param empty a configuration of this kind of guest
     * @param slots some slots of its devices, for a message
     */
    public void check(Declared declared, GuestConfig<?, ?> empty, String slots) {
        GuestArgs args = inputs.value();
        checkCloneFrom();
        declared.devices().values().forEach(this::checkVolume);
        Map<String, PropertyPath> macs = new HashMap<>();
        declared.values().values().forEach(wanted -> checkOption(wanted, macs));
        checkRemovals(declared, empty, slots);
        if (Boolean.TRUE.equals(args.template()) && Boolean.TRUE.equals(args.started())) {
            problems.error(PropertyPath.of("started"), "a template never boots", "Remove started, or template");
        }
        if (args.description() != null && args.description().length() > LONGEST_DESCRIPTION) {
            problems.error(
                    PropertyPath.of("description"),
                    "it has " + args.description().length() + " characters",
                    "Proxmox keeps up to " + LONGEST_DESCRIPTION);
        }
    }

    /**
     * Refuses each key of {@code extraConfig} that has a property or is no setting.
     *
     * @param leftOut the reason for each family of keys that has no property
     */
    public void checkRawKeys(
            Function<String, Optional<PropertyPath>> propertyOf,
            Set<String> requestParameters,
            Map<String, String> leftOut) {
        // The record would leave out a key whose value is not known yet.
        for (String key : Objects.requireNonNullElse(inputs.at(PropertyPath.of("extraConfig")), Value.Fields.EMPTY)
                .children()
                .keySet()) {
            PropertyPath path = PropertyPath.of("extraConfig", key);
            Optional<PropertyPath> typed = propertyOf.apply(key);
            String reason = requestParameters.contains(key)
                    ? "it is a parameter of a request, not a setting"
                    : leftOut.get(Address.familyOf(key));
            if (typed.isPresent()) {
                problems.error(
                        path,
                        "this key has a property of its own",
                        "Use " + typed.get().steps().get(0));
            } else if (reason != null) {
                problems.error(path, "it cannot be set, because " + reason, "Remove it");
            }
        }
    }

    private void checkCloneFrom() {
        PropertyPath path = PropertyPath.of("cloneFrom");
        CloneFrom source = inputs.value().cloneFrom();
        if (source == null) {
            return;
        }
        if (inputs.has(path.child("vmId")) == inputs.has(path.child("name"))) {
            problems.error(path, "it must name one source", "Give either vmId or name");
        }
        if (!source.isFull() && inputs.has(path.child("storage"))) {
            problems.error(
                    path.child("storage"),
                    "a linked clone stays on the storage of its template",
                    "Remove storage, or full: false");
        }
        if (source.vmId() != null && source.vmId().equals(inputs.value().vmId())) {
            problems.error(
                    path.child("vmId"),
                    "a " + kind.noun() + " cannot be a clone of itself",
                    "Give the clone another vmId");
        }
    }

    private void checkVolume(PropertyPath device) {
        PropertyPath path = device.child("size");
        if (inputs.at(path) instanceof Value.Text text) {
            DiskSize size = DiskSize.parse(text.value()).orElse(null);
            String subject = inputs.isSecret(path) || text.value().length() > 40
                    ? "the value"
                    : '"' + text.value().strip() + '"';
            if (size == null || !size.isAllowed()) {
                problems.error(
                        path,
                        subject + (size == null ? " is not a size" : " is not between 1M and 1024T"),
                        "Give one such as 20G or 512M; a bare number is GiB");
            }
        }
        if (inputs.at(device) instanceof Value.Fields && inputs.has(device.child("volume"))) {
            Stream.of("storage", "size", "fileId", "format")
                    .map(device::child)
                    .filter(inputs::has)
                    .forEach(other -> problems.error(
                            other,
                            "volume attaches a disk that exists, as it is",
                            "Remove " + other.last() + ", or volume"));
        }
    }

    private void checkOption(Declared.DeclaredValue wanted, Map<String, PropertyPath> macs) {
        Setting setting = wanted.setting();
        String text = wanted.text();
        if (text == null) {
            return;
        } else if (setting.means(Meaning.Mac.class) && macs.putIfAbsent(text, setting.path()) != null) {
            problems.error(setting.path(), macs.get(text) + " is the same address", "Give each card its own");
        } else if (setting.means(Meaning.Ranges.class)
                && Spellings.words(text).stream().anyMatch(range -> setting.isSame(range, null))) {
            problems.error(setting.path(), "a range in it ends below its start", "Write the lower number first");
        } else if (setting.path().last().equals("trunks")
                && Spellings.words(text.replace('-', ';')).stream()
                        .mapToInt(Integer::parseInt)
                        .anyMatch(id -> id < 1 || id > 4094)) {
            problems.error(setting.path(), "a VLAN in it is not between 1 and 4094", "Correct it");
        }
    }

    private void checkRemovals(Declared declared, GuestConfig<?, ?> empty, String examples) {
        List<String> slots = Objects.requireNonNullElse(inputs.value().removeDevices(), List.of());
        for (int i = 0; i < slots.size(); i++) {
            PropertyPath path = PropertyPath.of("removeDevices").index(i);
            String slot = slots.get(i).strip().toLowerCase(Locale.ROOT);
            if (empty.catalog().kindOf(slot, empty).isEmpty()) {
                problems.error(path, "it is not the slot of a device", "Give one such as " + examples);
            } else if (declared.devices().containsKey(slot)) {
                problems.error(
                        path,
                        slot + " is declared too, as " + declared.devices().get(slot),
                        "Keep one of the two");
            }
        }
    }
}
