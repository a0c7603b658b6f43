package dev.pulumiproxmox.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PropertyString;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The API of a record that has {@link Endpoint}: a POST to the collection, and GET, PUT and DELETE on the object. Extend it
 * where an object differs. A list of {@link Entries} is taken to be an array of property strings.
 */
public class EndpointApi<A extends Record> implements ObjectApi<A> {
    private final Class<A> type;
    private final Supplier<Parts> annotated;

    public EndpointApi(Class<A> type) {
        this.type = type;
        annotated = Suppliers.memoize(() -> Parts.of(type, List.of()))::get;
    }

    @Override
    public Class<A> type() {
        return type;
    }

    @Override
    public String kind() {
        return endpoint().kind();
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<A> call) {
        return call.find(ApiRequest.get("read the " + call.name(), pathOf(call)))
                .map(this::parse);
    }

    @Override
    public void create(ObjectCall<A> call, ObjectConfig target) {
        call.send(withChanges(
                ApiRequest.post("create the " + call.name(), collection(call))
                        .with(endpoint().id(), call.id()),
                ObjectConfig.EMPTY,
                target));
    }

    @Override
    public void update(ObjectCall<A> call, ObjectConfig live, ObjectConfig target) {
        call.send(withChanges(ApiRequest.put("update the " + call.name(), pathOf(call)), live, target));
    }

    @Override
    public void delete(ObjectCall<A> call, ObjectConfig live) {
        call.remove(ApiRequest.delete("delete the " + call.name(), pathOf(call)));
    }

    @Override
    public void preflight(ObjectCall<A> call, ObjectChange change) {
        call.preflight()
                .need(
                        endpoint().aclPath().replace("{id}", call.id()),
                        endpoint().privilege());
    }

    /** Not read in the constructor, which every start of the plugin runs for every kind of object. */
    private Endpoint endpoint() {
        return Objects.requireNonNull(type.getAnnotation(Endpoint.class));
    }

    protected ApiPath collection(ObjectCall<A> call) {
        return new ApiPath(
                Splitter.on('/').omitEmptyStrings().splitToList(endpoint().path()));
    }

    protected ApiPath pathOf(ObjectCall<A> call) {
        return collection(call).resolve(call.id());
    }

    /** The configuration in a reply. */
    protected ObjectConfig parse(JsonNode reply) {
        ObjectConfig config = ObjectConfig.of(reply);
        for (String key : entryKeys()) {
            List<ObjectConfig> entries = reply.path(key)
                    .valueStream()
                    .map(entry -> ObjectConfig.of(
                            PropertyString.parse(entry.asText(), null).options()))
                    .toList();
            config = config.with(key, null).withEntries(key, entries);
        }
        return config;
    }

    /** Adds the keys that change, every list of entries, and the digest if the object has one. */
    protected final ApiRequest withChanges(ApiRequest start, ObjectConfig live, ObjectConfig target) {
        ApiRequest request = start.with("digest", live.get("digest"));
        List<String> deleted = new ArrayList<>();
        for (String key : live.changedKeys(target)) {
            String text = target.get(key);
            Optional<Setting> setting = annotated.get().settings().stream()
                    .filter(candidate -> candidate.address().equals(Address.of(key)))
                    .findFirst();
            if (text == null && endpoint().deletesKeys()) {
                deleted.add(key);
            } else if (text == null) {
                request = request.with(key, setting.map(Setting::unset).orElse(""));
            } else if (setting.filter(found -> found.means(Meaning.Lines.class)).isPresent()) {
                request = request.withArray(key, text.lines().toList());
            } else {
                request = request.with(key, text);
            }
        }
        for (String key : entryKeys()) {
            request = request.withArray(
                    key,
                    target.entries(key).stream()
                            .map(entry -> new PropertyString(null, entry.values()).toString())
                            .toList());
        }
        return request.with("delete", deleted.isEmpty() ? null : String.join(",", deleted));
    }

    private List<String> entryKeys() {
        return Property.allOf(type).values().stream()
                .flatMap(property -> property.find(Entries.class).stream())
                .map(Entries::value)
                .toList();
    }
}
