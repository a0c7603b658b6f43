package dev.pulumiproxmox.sdk;

import com.pulumi.core.Output;
import com.pulumi.exceptions.RunException;
import com.pulumi.resources.Resource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the generated short form calls. It is not for programs.
 *
 * <p>Lists and maps are copied, never changed, because builders that start from the same arguments share them.
 */
public final class ShortForm {
    private ShortForm() {}

    public static <B> B fill(B builder, Consumer<B> settings) {
        settings.accept(builder);
        return builder;
    }

    public static <T> List<T> list(T first, T[] more) {
        return Stream.concat(Stream.of(first), Arrays.stream(more)).toList();
    }

    /** An output that holds no value leaves its property unset, as it does in Pulumi's own setters. */
    public static <T, R> Output<R> convert(Output<T> output, Function<T, R> conversion) {
        return output.apply(value -> Output.ofNullable(value == null ? null : conversion.apply(value)));
    }

    /** An output that holds no value adds no item. */
    public static <T> Output<List<T>> all(List<Output<T>> items) {
        return Output.all(items)
                .applyValue(values -> values.stream().filter(Objects::nonNull).toList());
    }

    public static <T, R> List<R> convertAll(Collection<T> values, Function<T, R> conversion) {
        return values.stream().map(conversion).toList();
    }

    public static <T> List<T> append(@Nullable List<T> list, @Nullable T item) {
        List<T> copy = new ArrayList<>(list == null ? List.of() : list);
        if (item != null) {
            copy.add(item);
        }
        return Collections.unmodifiableList(copy);
    }

    public static <T> Output<List<T>> append(@Nullable Output<List<T>> list, Output<T> item) {
        return Output.tuple(list == null ? Output.<T>ofList() : list, item)
                .applyValue(both -> append(both.t1, both.t2));
    }

    public static <T> Map<String, T> put(@Nullable Map<String, T> map, String key, @Nullable T value) {
        Map<String, T> copy = new LinkedHashMap<>(map == null ? Map.of() : map);
        copy.compute(key, (same, old) -> value);
        return Collections.unmodifiableMap(copy);
    }

    public static <T> Output<Map<String, T>> put(@Nullable Output<Map<String, T>> map, String key, Output<T> value) {
        return Output.tuple(map == null ? Output.<T>ofMap() : map, value)
                .applyValue(both -> put(both.t1, key, both.t2));
    }

    public static Output<String> address(Resource guest, Output<Optional<String>> address) {
        return address.applyValue(known -> known.orElseThrow(() -> missing(
                guest,
                "has no IPv4 address. Declare a static one, or start the guest and let it report one (waitFor: ip)."
                        + " If it may have none, use ipv4Address() instead of address().")));
    }

    /** The slot may be in any letter case, as it may in the inputs. */
    public static <D> Output<String> volume(
            Resource guest, Output<Optional<Map<String, D>>> disks, String slot, Function<D, Optional<String>> volume) {
        return disks.applyValue(known -> {
            Map<String, String> volumes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            known.orElse(Map.of()).forEach((key, disk) -> volume.apply(disk).ifPresent(id -> volumes.put(key, id)));
            String found = volumes.get(slot);
            if (found == null) {
                String others = volumes.isEmpty() ? "" : ", or ask for one of: " + String.join(", ", volumes.keySet());
                throw missing(guest, "has no volume in " + slot + ". Declare a disk there" + others + ".");
            }
            return found;
        });
    }

    private static RunException missing(Resource guest, String problem) {
        String type = guest.pulumiResourceType().replaceFirst(".*:", "");
        return new RunException(type + " \"" + guest.pulumiResourceName() + "\" " + problem);
    }
}
