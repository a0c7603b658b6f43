package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.Store;
import java.util.List;
import java.util.stream.Stream;

/** Storages: their definitions, and their state on a node. */
final class StorageApi {
    static final String MAY_SEE = "Datastore.Audit Datastore.AllocateSpace";
    static final String PATH = "/storage/{storage}";

    private StorageApi() {}

    static void register(Router router) {
        router.on("GET", "/storage").takes(Schema.of("type", text())).returns(call -> visible(call)
                .filter(spec -> call.allows("type", spec.type().apiName()))
                .map(StorageApi::definition)
                .toList());
        router.on("GET", PATH)
                .needs(PATH, "Datastore.Allocate")
                .returns(call -> definition(call.cluster().storages.spec(call.get("storage"))));
        router.on("GET", Router.NODE + "/storage")
                .takes(Schema.of("content", Formats.CONTENTS)
                        .with("storage", Formats.STORAGE_ID)
                        .with("target", Formats.NODE)
                        .flags("enabled format"))
                .returns(StorageApi::list);
        router.on("GET", Router.STORAGE + "/status")
                .needs(PATH, MAY_SEE)
                .returns(call -> status(call, store(call).spec()));
    }

    static Store store(Call call) {
        return call.cluster().storages.store(call.node(), call.get("storage"));
    }

    /** A storage that the node lacks is listed as not enabled, unless a content type is asked for. */
    private static List<Row> list(Call call) {
        if (call.cluster().storages.specs().stream().noneMatch(spec -> call.allows("storage", spec.id()))) {
            throw ApiError.badParameter("storage", "No such storage.");
        }
        List<String> contents = Text.list(call.params().get("content"));
        String target = call.find("target").orElse(call.node());
        return visible(call)
                .filter(spec -> call.allows("storage", spec.id()))
                .filter(spec -> contents.isEmpty()
                        || (spec.isOn(call.node()) && contents.stream().anyMatch(spec::holds)))
                .filter(spec ->
                        target.equals(call.node()) || (spec.isShared() && spec.isOn(target) && spec.isOn(call.node())))
                .map(spec -> {
                    Row row = status(call, spec)
                            .with("storage", spec.id())
                            .with("format", call.isOn("format") ? formats(spec) : null);
                    return spec.isOn(call.node()) && spec.capacityGib() > 0
                            ? row.with("used_fraction", (double) used(call, spec) / (spec.capacityGib() * Sizes.GIB))
                            : row;
                })
                .toList();
    }

    /** The formats that it has, and its default. */
    private static List<Object> formats(StorageSpec spec) {
        var supported = new Row();
        spec.type().formats().forEach(format -> supported.with(format, true));
        return List.of(supported, "raw");
    }

    private static Row status(Call call, StorageSpec spec) {
        boolean here = spec.isOn(call.node());
        long total = here ? spec.capacityGib() * Sizes.GIB : 0;
        long used = here ? used(call, spec) : 0;
        return Row.of("type", spec.type().apiName())
                .with("content", String.join(",", spec.content()))
                .with("shared", spec.isShared())
                .with("enabled", here)
                .with("active", here)
                .with("total", total)
                .with("used", used)
                .with("avail", Math.max(0, total - used));
    }

    private static long used(Call call, StorageSpec spec) {
        return call.cluster().storages.store(call.node(), spec.id()).used();
    }

    private static Row definition(StorageSpec spec) {
        return Row.of("storage", spec.id())
                .with("type", spec.type().apiName())
                .with("content", String.join(",", spec.content()))
                .with("path", spec.type().isDirectory() ? spec.root() : null)
                .with("shared", spec.isShared() ? true : null)
                .with("nodes", spec.nodes().isEmpty() ? null : String.join(",", spec.nodes()))
                .with("digest", Digests.sha1(spec.toString()));
    }

    private static Stream<StorageSpec> visible(Call call) {
        return call.cluster().storages.specs().stream()
                .filter(spec -> call.caller().maySeeStorage(spec.id()));
    }
}
