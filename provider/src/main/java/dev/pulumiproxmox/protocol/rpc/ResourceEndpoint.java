package dev.pulumiproxmox.protocol.rpc;

import com.google.protobuf.Any;
import com.google.protobuf.Struct;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Created;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.InputCheck;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import io.grpc.Status;
import io.grpc.protobuf.StatusProto;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.CheckResponse;
import pulumirpc.Provider.CreateRequest;
import pulumirpc.Provider.CreateResponse;
import pulumirpc.Provider.DeleteRequest;
import pulumirpc.Provider.DiffRequest;
import pulumirpc.Provider.DiffResponse;
import pulumirpc.Provider.ErrorResourceInitFailed;
import pulumirpc.Provider.ReadRequest;
import pulumirpc.Provider.ReadResponse;
import pulumirpc.Provider.UpdateRequest;
import pulumirpc.Provider.UpdateResponse;

/** Serves the life cycle of one resource type. */
record ResourceEndpoint<I extends Record, O extends Record>(Resource<I, O> resource, int stateFormat) {
    private static final PropertyPath FORMAT = PropertyPath.of("__format");

    CheckResponse check(CheckRequest request, EngineCall call) {
        Problems problems = new Problems();
        Props<I> inputs = InputCheck.run(inputs(request.getNews(), call), problems);
        call.declared().checked(call.urn(), Wire.write(inputs));
        resource.check(inputs, problems, call);
        // A refused value has become unknown. Outside a preview the engine would report that instead of the failures.
        return CheckResponse.newBuilder()
                .setInputs(problems.errors().isEmpty() ? Wire.write(inputs) : Struct.getDefaultInstance())
                .addAllFailures(Replies.failures(problems, call))
                .build();
    }

    DiffResponse diff(DiffRequest request, EngineCall call) {
        Stored<I, O> old = stored(request.getId(), request.getOldInputs(), request.getOlds(), call);
        Edit<I, O> edit = edit(old, request.getNews(), request.getIgnoreChangesList(), call);
        Changes changes = resource.diff(edit, call);
        if (call.isDeclared() && changes.replaces().isEmpty()) keep(old.outputs(), call);
        // With no diff the engine keeps the old outputs, where a value that has just become secret would stay plain.
        Set<PropertyPath> updates = new HashSet<>(changes.updates());
        edit.inputs().secrets().stream()
                .filter(path -> old.inputs().has(path) && !old.inputs().isSecret(path))
                .forEach(updates::add);
        if (call.isDeclared() && !(updates.isEmpty() && changes.replaces().isEmpty())) {
            call.declared().changes(request);
        }
        return Replies.diff(
                new Changes(updates, changes.replaces(), changes.deleteBeforeReplace()), old.inputs(), edit.inputs());
    }

    CreateResponse create(CreateRequest request, EngineCall call) {
        Props<I> inputs = inputs(request.getProperties(), call);
        if (request.getPreview()) {
            return CreateResponse.newBuilder()
                    .setProperties(state(resource.previewCreate(inputs, call), inputs))
                    .build();
        }
        try {
            Created<O> created = resource.create(inputs, call);
            keep(created.outputs(), call);
            return CreateResponse.newBuilder()
                    .setId(created.id())
                    .setProperties(state(created.outputs(), inputs))
                    .build();
        } catch (PartialFailure failure) {
            throw initFailed(failure, inputs, inputs, call);
        }
    }

    ReadResponse read(ReadRequest request, EngineCall call) {
        // An import or a `get` comes without our state, but it may come with properties from the program.
        boolean refreshing = request.getProperties().containsFields(FORMAT.last());
        Props<I> oldInputs = inputs(request.getInputs(), call);
        Optional<Stored<I, O>> found = refreshing
                ? refresh(stored(request.getId(), request.getInputs(), request.getProperties(), call), call)
                : resource.adopt(request.getId(), call);
        return found.map(live -> ReadResponse.newBuilder()
                        .setId(live.id())
                        .setInputs(Wire.write(withDriftedSecrets(live, oldInputs)))
                        .setProperties(state(live.outputs(), oldInputs))
                        .build())
                .orElse(ReadResponse.getDefaultInstance());
    }

    private Optional<Stored<I, O>> refresh(Stored<I, O> stored, EngineCall call) {
        return resource.refresh(stored, call)
                .map(live -> new Stored<>(
                        live.id(),
                        live.inputs(),
                        live.outputs().withSecrets(stored.outputs().secrets())));
    }

    /** After a failed update the engine keeps the old inputs, so only the outputs know that a live value is secret. */
    private Props<I> withDriftedSecrets(Stored<I, O> live, Props<I> oldInputs) {
        return live.inputs()
                .withSecrets(oldInputs.secrets())
                .withSecrets(live.outputs().secrets().stream()
                        .filter(path -> !Objects.equals(live.inputs().at(path), oldInputs.at(path)))
                        .toList());
    }

    UpdateResponse update(UpdateRequest request, EngineCall call) {
        Stored<I, O> old = stored(request.getId(), request.getOldInputs(), request.getOlds(), call);
        Edit<I, O> edit = edit(old, request.getNews(), request.getIgnoreChangesList(), call);
        try {
            Props<O> outputs = request.getPreview() ? resource.previewUpdate(edit, call) : resource.update(edit, call);
            if (!request.getPreview()) keep(outputs, call);
            return UpdateResponse.newBuilder()
                    .setProperties(state(outputs, edit.inputs()))
                    .build();
        } catch (PartialFailure failure) {
            // The outputs may hold values from both the old and the new inputs.
            throw initFailed(
                    failure,
                    edit.inputs(),
                    edit.inputs()
                            .withSecrets(old.inputs().secrets())
                            .withSecrets(old.outputs().secrets()),
                    call);
        } catch (RuntimeException failure) {
            call.declared().failed(call.urn());
            throw failure;
        }
    }

    void delete(DeleteRequest request, EngineCall call) {
        // Under --continue-on-error the engine deletes what was replaced even though its replacement has failed.
        if (call.declared().hasFailed(call.urn())) {
            throw new UserError(
                    "%s stays, because its replacement has failed. Fix that error, and the next run deletes it."
                            .formatted(request.getId()));
        }
        Stored<I, O> stored = stored(request.getId(), request.getOldInputs(), request.getProperties(), call);
        call.declared()
                .successor(call.urn())
                .ifPresent(successor -> resource.checkReplacement(stored, inputs(successor, call), call));
        resource.delete(stored, call);
    }

    private void keep(Props<?> outputs, EngineCall call) {
        call.declared().keeps(call.urn(), resource.objects(resource.outputType().cast(outputs.value())));
    }

    private Props<I> inputs(Struct struct, EngineCall call) {
        return call.guard(Wire.read(struct, resource.inputType()));
    }

    private Edit<I, O> edit(Stored<I, O> old, Struct news, List<String> ignored, EngineCall call) {
        return new Edit<>(
                old,
                inputs(news, call),
                ignored.stream().map(PropertyPath::parse).toList());
    }

    private Stored<I, O> stored(String id, Struct inputs, Struct state, EngineCall call) {
        Props<O> outputs = Wire.read(state, resource.outputType());
        if (outputs.at(FORMAT) instanceof Value.Num format && format.value() > stateFormat) {
            throw new UserError(
                    "A newer release of the provider wrote this state (format %s; this one reads up to %d). Upgrade the plugin."
                            .formatted(format.text(), stateFormat));
        }
        // Hidden outputs are secret as a whole, and hiding every text in them would garble each message.
        call.guard(new Props<>(
                outputs.type(),
                outputs.tree(),
                outputs.secrets().stream()
                        .filter(path -> !path.steps().get(0).startsWith("__"))
                        .collect(Collectors.toSet())));
        return new Stored<>(id, inputs(inputs, call), PackedMemory.unpack(outputs));
    }

    private Struct state(Props<?> outputs, Props<I> inputs) {
        return Wire.write(
                PackedMemory.pack(outputs).withSecrets(inputs.secrets()).with(FORMAT, new Value.Num(stateFormat)));
    }

    private RuntimeException initFailed(
            PartialFailure failure, Props<I> inputs, Props<I> secretsFrom, EngineCall call) {
        call.declared().failed(call.urn());
        keep(failure.outputs(), call);
        String reason = call.explain(failure);
        ErrorResourceInitFailed detail = ErrorResourceInitFailed.newBuilder()
                .setId(failure.id())
                .setProperties(state(failure.outputs(), secretsFrom))
                .setInputs(Wire.write(inputs))
                .addReasons(reason)
                .build();
        return StatusProto.toStatusRuntimeException(com.google.rpc.Status.newBuilder()
                .setCode(Status.Code.UNKNOWN.value())
                .setMessage(reason)
                .addDetails(Any.pack(detail))
                .build());
    }
}
