package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.pve.ApiRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a call is about to do to an object.
 *
 * @param before null if the object is to be created
 * @param after null if it is to be deleted
 */
public record ObjectChange(@Nullable ObjectConfig before, @Nullable ObjectConfig after) {
    public boolean creates() {
        return before == null;
    }

    public boolean deletes() {
        return after == null;
    }

    public ObjectConfig from() {
        return Objects.requireNonNullElse(before, ObjectConfig.EMPTY);
    }

    public ObjectConfig to() {
        return Objects.requireNonNullElse(after, ObjectConfig.EMPTY);
    }

    public boolean changes(String key) {
        return !Objects.equals(from().get(key), to().get(key));
    }

    /** Adds the keys that get another value, and names those that go in the parameter {@code delete}. */
    public ApiRequest addTo(ApiRequest start) {
        ApiRequest request = start;
        List<String> deleted = new ArrayList<>();
        for (String key : from().changedKeys(to())) {
            request = request.with(key, to().get(key));
            if (!to().has(key)) deleted.add(key);
        }
        return request.with("delete", deleted.isEmpty() ? null : String.join(",", deleted));
    }

    /** The items that a list gains. */
    public List<String> added(String key) {
        return to().words(key).stream()
                .filter(item -> !from().words(key).contains(item))
                .toList();
    }

    public List<String> removed(String key) {
        return new ObjectChange(/* before= */ after, /* after= */ before).added(key);
    }
}
