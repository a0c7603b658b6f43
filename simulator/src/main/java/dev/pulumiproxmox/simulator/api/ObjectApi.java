package dev.pulumiproxmox.simulator.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One endpoint of a kind of configuration object. */
record ObjectApi(ObjectKind kind, Operation operation) {
    void register(Router router) {
        Route route = router.on(operation.method, kind.path + (operation.hasIdInPath ? "/{" + kind.idName + "}" : ""));
        route.guardedBy(steps().guard).takes(parameters()).returns(this::serve);
    }

    /** Refuses a call that was sent another digest than this. */
    static void checkDigest(Call call, String digest) {
        ApiError.failIf(
                !call.allows("digest", digest) && !call.allows("digest", ""),
                "detected modified configuration - file changed by other user? Try again.");
    }

    private ObjectKind.Steps steps() {
        return kind.steps(operation);
    }

    private Schema parameters() {
        var schema = new Schema();
        steps().parameters.forEach(schema::including);
        if (operation == Operation.CREATE) {
            schema.including(Schema.of(kind.idName, kind.idFormat.required())).including(kind.fields);
        }
        if (operation == Operation.UPDATE) {
            schema.including(kind.fields);
            schema.with(kind.hasDigest ? "digest" : "", Field.text().maxLength(64));
            schema.with(kind.hasDelete ? "delete" : "", Formats.CONFIG_IDS);
        }
        return schema;
    }

    private @Nullable Object serve(Call call) {
        String sentId = call.find(kind.idName).orElse("");
        String problem = operation.hasIdInPath ? kind.idFormat.problem(sentId) : null;
        if (problem != null) {
            throw ApiError.badParameter(kind.idName, problem);
        }
        steps().checks.accept(call);
        if (operation == Operation.LIST) {
            return list(call);
        }
        String id = kind.idOf.apply(call, sentId);
        Row sent = sentValues(call);
        try {
            Map<String, Row> all = kind.store.apply(call);
            if (operation == Operation.READ) {
                checkPresence(id, all);
                return show(about(call, id, all));
            }
            write(about(call, id, all), sent);
            return null;
        } catch (ApiError e) {
            throw steps().wording.apply(e);
        }
    }

    private List<Row> list(Call call) {
        Map<String, Row> all = kind.store.apply(call);
        return all.keySet().stream()
                .map(id -> about(call, id, all))
                .filter(kind.listed)
                .map(this::show)
                .toList();
    }

    /** Only a list adds the id. A rule can add it to the read of one object. */
    private Row show(ObjectCall object) {
        object.values()
                .with(kind.idName, operation == Operation.LIST ? object.id() : null)
                .with("digest", kind.hasDigest ? digest(object.all()) : null);
        steps().rules.accept(object);
        return object.values();
    }

    private void write(ObjectCall object, Row sent) {
        if (kind.hasDigest) {
            checkDigest(object.call(), digest(object.all()));
        }
        checkPresence(object.id(), object.all());
        if (operation == Operation.UPDATE && kind.hasDelete) {
            Text.list(object.call().params().get("delete")).forEach(name -> deleteField(object, name, sent));
        }
        object.values().putAll(sent);
        steps().rules.accept(object);
        if (kind.dropsEmptyText) {
            object.values().values().removeIf(""::equals);
        }
        if (operation == Operation.DELETE) {
            object.all().remove(object.id());
        } else {
            object.all().put(object.id(), object.values());
        }
        steps().effects.accept(object);
    }

    private void checkPresence(String id, Map<String, Row> all) {
        if (operation == Operation.CREATE && all.containsKey(id)) {
            throw kind.exists.apply(id);
        }
        if (!all.containsKey(id) && !steps().missing.isEmpty()) {
            throw steps().missing.get(0).apply(id);
        }
    }

    private void deleteField(ObjectCall object, String name, Row sent) {
        ApiError.failIf(kind.fields.field(name) == null, "no such option '" + name + "'");
        ApiError.failIf(kind.mandatory.contains(name), "unable to delete required option '" + name + "'");
        ApiError.failIf(sent.containsKey(name), "cannot set and delete property '" + name + "' at the same time!");
        object.values().remove(name);
    }

    private Row sentValues(Call call) {
        var sent = new Row();
        call.repeated().forEach((name, values) -> Optional.ofNullable(kind.fields.field(name))
                .ifPresent(field -> sent.put(name, typed(name, field, values))));
        return sent;
    }

    private Object typed(String name, Field field, List<String> values) {
        List<String> texts = values.stream()
                .map(this::asStored)
                .map(kind.rewrites.getOrDefault(name, UnaryOperator.identity()))
                .map(text -> kind.isSection && !kind.escaped.contains(name) ? asReadBack(text) : text)
                .toList();
        return switch (field.type()) {
            case ARRAY -> texts;
            case INTEGER, BOOLEAN -> Long.valueOf(texts.get(0));
            case STRING, NUMBER -> texts.get(0);
        };
    }

    private String asStored(String text) {
        ApiError.failIf(
                kind.isSection && (text.contains("\n") || text.contains("\r")), "property contains a line feed");
        return kind.isSection ? text.strip() : text;
    }

    /** Perl writes text beyond Latin-1 as UTF-8, and reads the file as Latin-1. It garbles the file's other texts too, which is left out. */
    private static String asReadBack(String text) {
        return ISO_8859_1.newEncoder().canEncode(text) ? text : new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    private ObjectCall about(Call call, String id, Map<String, Row> all) {
        Row stored = all.getOrDefault(id, new Row());
        return new ObjectCall(call, operation, id, stored, new Row().withAll(stored), all);
    }

    private static String digest(Map<String, Row> all) {
        return Digests.sha1(all.isEmpty() ? "" : all.toString());
    }
}
