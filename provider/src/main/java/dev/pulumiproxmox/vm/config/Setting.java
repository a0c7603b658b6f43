package dev.pulumiproxmox.vm.config;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.vm.args.Meaning;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A property tied to its place in the configuration. The last four components are those of {@link Pve}. */
public record Setting(
        PropertyPath path,
        Address address,
        Shape shape,
        Meaning meaning,
        String unset,
        String initial,
        Set<Trait> traits,
        String buses) {
    public enum Trait {
        KEPT,
        FIXED,
        SHOWN
    }

    static Setting plain(PropertyPath path, Address address, Shape shape, Meaning meaning, String unset) {
        return new Setting(path, address, shape, meaning, unset, "", Set.of(), ".*");
    }

    /** A device's setting, placed in one slot. */
    Setting in(PropertyPath device, String key) {
        PropertyPath full = device;
        for (String step : path.steps()) {
            full = full.child(step);
        }
        return new Setting(full, new Address(key, address.option()), shape, meaning, unset, initial, traits, buses);
    }

    /** This setting as it is compared and read on a VM's cluster. */
    public Setting on(VmConfig config) {
        return meaning == Meaning.TAGS && config.has(TagCase.KEY)
                ? new Setting(path, address, shape, Meaning.SET, unset, initial, traits, buses)
                : this;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public boolean fitsItsBus() {
        return Slots.family(address.key()).matches(buses);
    }

    public @Nullable String write(Value value) {
        return Spellings.write(meaning, value);
    }

    /** The value that a text stands for, where no text stands for Proxmox's default. */
    public @Nullable Value read(@Nullable String text) {
        if (text == null && unset.isEmpty()) {
            return shape instanceof Shape.ListOf ? new Value.Items(List.of()) : null;
        }
        return Spellings.read(meaning, shape, orUnset(text));
    }

    public boolean isSame(@Nullable String one, @Nullable String other) {
        return Objects.equals(one, other) || canonical(one).equals(canonical(other));
    }

    public boolean isMet(@Nullable String wanted, @Nullable String live) {
        return switch (meaning) {
            case PASSWORD -> (wanted == null) == (live == null);
            case MACHINE -> isSame(wanted, live) || Spellings.pins(orUnset(wanted), orUnset(live));
            default -> isSame(wanted, live);
        };
    }

    private String canonical(@Nullable String text) {
        String meant = orUnset(text);
        return meant.isEmpty() ? "" : Spellings.canonical(meaning, shape, meant);
    }

    private String orUnset(@Nullable String text) {
        return text == null ? unset : text;
    }
}
