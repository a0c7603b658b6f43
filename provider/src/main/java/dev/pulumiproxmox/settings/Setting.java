package dev.pulumiproxmox.settings;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A property and its place in the configuration. {@link Pve} describes the components that follow the shape. */
public record Setting(
        PropertyPath path,
        Address address,
        Shape shape,
        Meaning meaning,
        String unset,
        String initial,
        Set<Trait> traits,
        String buses,
        String privilege,
        String hotplug) {
    public enum Trait {
        KEPT,
        FIXED,
        SHOWN
    }

    /** A setting that has no annotation. */
    public static Setting plain(PropertyPath path, Address address, Shape shape, Meaning meaning, String unset) {
        return new Setting(path, address, shape, meaning, unset, "", Set.of(), ".*", "", Pve.NEVER);
    }

    static Setting of(Pve pve, PropertyPath path, Shape shape, String defaultHotplug) {
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        if (pve.kept() || pve.fixed()) traits.add(Trait.KEPT);
        if (pve.fixed()) traits.add(Trait.FIXED);
        if (pve.shown()) traits.add(Trait.SHOWN);
        return new Setting(
                path,
                Address.parse(pve.value()),
                shape,
                instanceOf(pve.as()),
                pve.unset(),
                pve.initial(),
                traits,
                pve.buses(),
                pve.privilege(),
                pve.hotplug().isEmpty() ? defaultHotplug : pve.hotplug());
    }

    private static Meaning instanceOf(Class<? extends Meaning> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type + " needs a public constructor without parameters", e);
        }
    }

    /** This setting of a device, placed in one slot. */
    Setting in(PropertyPath device, String key) {
        PropertyPath full = new PropertyPath(
                Stream.concat(device.steps().stream(), path.steps().stream()).toList());
        return new Setting(
                full,
                new Address(key, address.option()),
                shape,
                meaning,
                unset,
                initial,
                traits,
                buses,
                privilege,
                hotplug);
    }

    /** This setting as it is compared and read in a configuration, which says whether the letter case of tags counts. */
    public Setting on(Configuration config) {
        return means(Meaning.Tags.class) && config.has(TagCase.KEY)
                ? new Setting(
                        path, address, shape, new Meaning.AnyOrder(), unset, initial, traits, buses, privilege, hotplug)
                : this;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public boolean means(Class<? extends Meaning> type) {
        return type.isInstance(meaning);
    }

    public boolean fitsItsBus() {
        return Address.familyOf(address.key()).matches(buses);
    }

    /** Proxmox's text for a value, or null if the value means "unset", as an empty list does. */
    public @Nullable String write(Value value) {
        String text = meaning.write(value);
        return text.isEmpty() ? null : text;
    }

    /** The value that a text stands for. A null text stands for Proxmox's default. */
    public @Nullable Value read(@Nullable String text) {
        if (text == null && unset.isEmpty()) {
            return shape instanceof Shape.ListOf ? new Value.Items(List.of()) : null;
        }
        String meant = orUnset(text);
        if (shape.equals(new Shape.ListOf(Shape.Scalar.INTEGER))) {
            return new Value.Items(meaning.readItems(meant).stream()
                    .<Value>flatMap(item -> Spellings.number(item).stream())
                    .toList());
        } else if (shape instanceof Shape.ListOf) {
            return Value.Items.ofTexts(meaning.readItems(meant));
        } else if (shape == Shape.Scalar.BOOLEAN) {
            return new Value.Bool(Spellings.isTrue(meant));
        } else if (isNumeric()) {
            return Spellings.number(meant).orElse(null);
        }
        String read = meaning.read(meant);
        return read == null ? null : new Value.Text(read);
    }

    public boolean isSame(@Nullable String one, @Nullable String other) {
        return Objects.equals(one, other) || canonical(one).equals(canonical(other));
    }

    /** Whether the live text satisfies the declared one. Proxmox never shows a password, so any password does. */
    public boolean isMet(@Nullable String wanted, @Nullable String live) {
        return means(Meaning.Password.class)
                ? (wanted == null) == (live == null)
                : isSame(wanted, live) || meaning.alsoAccepts(orUnset(wanted), orUnset(live));
    }

    private String canonical(@Nullable String text) {
        String meant = orUnset(text);
        if (meant.isEmpty()) {
            return "";
        } else if (shape == Shape.Scalar.BOOLEAN) {
            return Spellings.isTrue(meant) ? "1" : "0";
        }
        return isNumeric() ? Spellings.number(meant).map(Value.Num::text).orElse(meant) : meaning.canonical(meant);
    }

    private boolean isNumeric() {
        return shape == Shape.Scalar.INTEGER || shape == Shape.Scalar.NUMBER;
    }

    private String orUnset(@Nullable String text) {
        return text == null ? unset : text;
    }
}
