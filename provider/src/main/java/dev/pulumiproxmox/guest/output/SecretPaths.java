package dev.pulumiproxmox.guest.output;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.guest.config.Marker;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Meaning;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The properties of a guest whose value is, or once was, a secret. Such a value can outlast the input that gave it: in the
 * baseline, in a clone, in a setting that keeps its value, and after a run that failed. So a path is plain only while
 * the program declares it in plain text and the guest has that value.
 */
public record SecretPaths(Set<PropertyPath> paths) {
    public static final SecretPaths NONE = new SecretPaths(Set.of());

    /** What may be secret in a clone source that this run knows nothing of, such as another stack's template. */
    public static final SecretPaths FREE_TEXT =
            new SecretPaths(Stream.of("description", "smbios", "args", "environment", "entrypoint")
                    .map(PropertyPath::of)
                    .collect(Collectors.toSet()));

    private static final PropertyPath SEED_NETWORKS = PropertyPath.of("cloudInit", "networks");
    private static final List<PropertyPath> NIC_ADDRESSES =
            List.of(PropertyPath.of("networks", "*", "ipv4"), PropertyPath.of("networks", "*", "ipv6"));
    private static final List<PropertyPath> ADDRESSES = Stream.of("ipv4Address", "ipv4Addresses", "ipv6Addresses")
            .map(PropertyPath::of)
            .toList();
    private static final PropertyPath KEY = PropertyPath.of("__secrets");
    private static final Set<String> FACTS = Set.of("node", "vmId", "template", "started");

    public static SecretPaths of(Stored<?, ?> stored) {
        return in(stored.outputs()).and(stored.inputs());
    }

    public static SecretPaths in(Props<?> outputs) {
        return NONE.and(Stream.ofNullable(outputs.at(KEY)).flatMap(Value::texts).map(PropertyPath::parse));
    }

    public SecretPaths and(Props<?> inputs) {
        return and(inputs.secrets().stream().flatMap(path -> leaves(inputs.at(path), path)));
    }

    /** Those that a clone has inherited a value for. */
    public SecretPaths inheritedBy(GuestConfig<?, ?> baseline) {
        Value.Fields inherited = baseline.readBack(Declared.NOTHING);
        return NONE.and(paths.stream()
                .filter(path -> inherited.at(path) != null
                        && !path.equals(PropertyPath.of(baseline.kind().nameKey())))
                .flatMap(path -> leaves(inherited.at(path), path)));
    }

    /** A killed update has left its marker, so whatever differs from state may be the secret that it was writing. */
    private <S extends Record> SecretPaths andDifferences(Stored<?, S> stored, Props<S> now) {
        Set<String> inputs = Property.allOf(stored.inputs().type()).keySet();
        return and(stored.outputs().differences(now, PropertyPath.ROOT).stream()
                .filter(path -> inputs.contains(path.steps().get(0))
                        && !FACTS.contains(path.steps().get(0)))
                .flatMap(path -> leaves(now.at(path), path)));
    }

    /** Whether the inputs put a secret into the guest's configuration that state does not know of. */
    public boolean lacksAnyOf(Declared declared, Props<?> inputs) {
        return declared.values().values().stream()
                .map(Declared.DeclaredValue::setting)
                .anyMatch(setting -> !setting.means(Meaning.Password.class)
                        && inputs.isSecret(setting.path())
                        && !paths.contains(setting.path()));
    }

    /** The outputs of a guest that now has what the inputs say. */
    public <S extends Record> Props<S> markApplied(Props<S> outputs, Props<?> inputs) {
        return and(inputs).mark(outputs, path -> !inputs.has(path));
    }

    /** The outputs of a refresh or of a failed update, where a declared value need not be the program's. */
    public <S extends Record> Props<S> markSeen(Props<S> outputs, Props<?> inputs, Props<S> before) {
        return and(inputs)
                .mark(outputs, path -> !inputs.has(path) || !Objects.equals(outputs.at(path), before.at(path)));
    }

    /** The memory holds the whole configuration, with what is pending and the baseline, so it is always secret. */
    private <S extends Record> Props<S> mark(Props<S> outputs, Predicate<PropertyPath> hidden) {
        List<PropertyPath> secret = paths.stream().filter(hidden).toList();
        List<String> names = paths.stream().map(PropertyPath::toString).sorted().toList();
        boolean mac = secret.stream().anyMatch(PropertyPath.of("networks", "*", "mac")::overlaps);
        // A guest keeps its old address until it has the new one.
        Value pending = outputs.at(PropertyPath.of("pendingChanges"));
        boolean awaitsNetworks =
                pending != null && (pending.hasUnknown() || pending.texts().anyMatch(SEED_NETWORKS.toString()::equals));
        boolean address = (awaitsNetworks ? paths : secret).stream().anyMatch(SEED_NETWORKS::covers)
                || paths.stream().anyMatch(path -> NIC_ADDRESSES.stream().anyMatch(nic -> nic.covers(path)));
        return outputs.with(KEY, names.isEmpty() ? null : Value.Items.ofTexts(names))
                .withSecrets(secret)
                .withSecrets(address ? ADDRESSES : List.of())
                .withSecrets(mac ? List.of(PropertyPath.of("macAddresses")) : List.of())
                .withSecrets(List.of(PropertyPath.of("__memory")));
    }

    public SecretPaths and(SecretPaths more) {
        return and(more.paths.stream());
    }

    private SecretPaths and(Stream<PropertyPath> more) {
        return new SecretPaths(Stream.concat(paths.stream(), more).collect(Collectors.toSet()));
    }

    private static Stream<PropertyPath> leaves(@Nullable Value value, PropertyPath path) {
        return value instanceof Value.Fields object
                ? object.fields().entrySet().stream()
                        .flatMap(entry -> leaves(entry.getValue(), path.child(entry.getKey())))
                : Stream.ofNullable(value).map(present -> path);
    }

    /** Those in state, and those that a killed update may have written to the guest as this call {@code found} it. */
    public static <S extends Record> SecretPaths of(Stored<?, S> stored, LiveGuest<?> found, Props<S> outputs) {
        SecretPaths known = of(stored);
        return found.config().hasMarker(Marker::showsSecret) ? known.andDifferences(stored, outputs) : known;
    }

    /** Runs the update of a guest that this call has {@code found}, and marks its outputs, also those of a partial failure. */
    public static <S extends Record> Props<S> updating(Edit<?, S> edit, LiveGuest<?> found, Supplier<Props<S>> update) {
        Stored<?, S> old = edit.old();
        try {
            Props<S> outputs = update.get();
            return of(old, found, outputs).markApplied(outputs, edit.inputs());
        } catch (PartialFailure failure) {
            Props<S> outputs = failure.outputs(old.outputs().type());
            throw failure.with(of(old, found, outputs).markSeen(outputs, edit.inputs(), old.outputs()));
        }
    }
}
