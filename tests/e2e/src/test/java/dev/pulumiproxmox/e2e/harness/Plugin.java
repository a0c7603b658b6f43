package dev.pulumiproxmox.e2e.harness;

import static dev.pulumiproxmox.e2e.harness.Values.fromStruct;
import static dev.pulumiproxmox.e2e.harness.Values.toStruct;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.Empty;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Struct;
import io.grpc.BindableService;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.HandlerRegistry;
import io.grpc.MethodDescriptor;
import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import io.grpc.StatusRuntimeException;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.protobuf.StatusProto;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import pulumirpc.Provider;
import pulumirpc.ResourceProviderGrpc;

/** One instance of the provider, called over gRPC with the requests that the CLI would send. */
final class Plugin implements AutoCloseable {
    /** The running instances by authority. They share one server and channel, which cost more to build than a run. */
    private static final Map<String, ServerServiceDefinition> RUNNING = new ConcurrentHashMap<>();

    private static final Channel CHANNEL = connect();

    private final String authority = UUID.randomUUID().toString();
    private final ResourceProviderGrpc.ResourceProviderBlockingStub stub;
    private final String stack;
    private final boolean preview;

    Plugin(BindableService service, String stack, boolean preview) {
        RUNNING.put(authority, service.bindService());
        stub = ResourceProviderGrpc.newBlockingStub(CHANNEL).withInterceptors(new ClientInterceptor() {
            @Override
            public <I, O> ClientCall<I, O> interceptCall(
                    MethodDescriptor<I, O> method, CallOptions options, Channel next) {
                return next.newCall(method, options.withAuthority(authority));
            }
        });
        this.stack = stack;
        this.preview = preview;
    }

    private static Channel connect() {
        String name = InProcessServerBuilder.generateName();
        try {
            InProcessServerBuilder.forName(name)
                    .directExecutor()
                    .fallbackHandlerRegistry(new HandlerRegistry() {
                        @Override
                        public ServerMethodDefinition<?, ?> lookupMethod(String method, String authority) {
                            return RUNNING.get(authority).getMethod(method);
                        }
                    })
                    .build()
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return InProcessChannelBuilder.forName(name).build();
    }

    /** @param id that of the provider resource; an old CLI sends none */
    void configure(JsonNode config, Optional<String> id) {
        var provider = new DeclaredResource("default", Values.object().put("type", "pulumi:providers:proxmox"));
        var checked = call(() -> stub.checkConfig(checkRequest(provider, Values.object(), config)));
        refuse(checked.getFailuresList());
        var request = Provider.ConfigureRequest.newBuilder()
                .setArgs(checked.getInputs())
                .setAcceptSecrets(true)
                .setAcceptResources(true)
                .setSendsOldInputs(true)
                .setSendsOldInputsToDelete(true);
        id.ifPresent(known -> request.setId(known)
                .setUrn(provider.urn(stack))
                .setName(provider.name())
                .setType(provider.type()));
        call(() -> stub.configure(request.build()));
    }

    JsonNode check(DeclaredResource declared, JsonNode olds, JsonNode news) {
        var response = call(() -> stub.check(checkRequest(declared, olds, news)));
        refuse(response.getFailuresList());
        return received(response.getInputs());
    }

    Provider.DiffResponse diff(DeclaredResource declared, ResourceState old, JsonNode news) {
        return call(() -> stub.diff(Provider.DiffRequest.newBuilder()
                .setUrn(declared.urn(stack))
                .setName(declared.name())
                .setType(declared.type())
                .setId(old.id())
                .setOldInputs(elided(old.inputs()))
                .setOlds(elided(old.outputs()))
                .setNews(elided(news))
                .addAllIgnoreChanges(declared.paths("ignoreChanges"))
                .build()));
    }

    ResourceState create(DeclaredResource declared, JsonNode inputs) {
        var response = call(() -> stub.create(Provider.CreateRequest.newBuilder()
                .setUrn(declared.urn(stack))
                .setName(declared.name())
                .setType(declared.type())
                .setProperties(toStruct(inputs))
                .setTimeout(declared.timeout("create"))
                .setPreview(preview)
                .build()));
        if (!preview && response.getId().isEmpty()) {
            throw new AssertionError("Create returned no id for " + declared.name());
        }
        return new ResourceState(response.getId(), inputs, received(response.getProperties()), List.of());
    }

    ResourceState update(DeclaredResource declared, ResourceState old, JsonNode inputs) {
        var response = call(() -> stub.update(Provider.UpdateRequest.newBuilder()
                .setUrn(declared.urn(stack))
                .setName(declared.name())
                .setType(declared.type())
                .setId(old.id())
                .setOldInputs(elided(old.inputs()))
                .setOlds(elided(old.outputs()))
                .setNews(toStruct(inputs))
                .addAllIgnoreChanges(declared.paths("ignoreChanges"))
                .setTimeout(declared.timeout("update"))
                .setPreview(preview)
                .build()));
        return new ResourceState(old.id(), inputs, received(response.getProperties()), List.of());
    }

    /** Empty when the resource is gone. An import has no old state. */
    Optional<ResourceState> read(DeclaredResource declared, String id, Optional<ResourceState> old) {
        var request = Provider.ReadRequest.newBuilder()
                .setUrn(declared.urn(stack))
                .setName(declared.name())
                .setType(declared.type())
                .setId(id)
                .setProperties(Struct.getDefaultInstance());
        old.ifPresent(state -> request.setInputs(elided(state.inputs())).setProperties(elided(state.outputs())));
        var response = call(() -> stub.read(request.build()));
        if (response.getId().isEmpty()) {
            return Optional.empty();
        }
        JsonNode inputs = response.hasInputs()
                ? received(response.getInputs())
                : old.orElseThrow(() -> new Failure("provider does not support importing resources"))
                        .inputs();
        return Optional.of(new ResourceState(response.getId(), inputs, received(response.getProperties()), List.of()));
    }

    void delete(DeclaredResource declared, ResourceState old) {
        call(() -> stub.delete(Provider.DeleteRequest.newBuilder()
                .setUrn(declared.urn(stack))
                .setName(declared.name())
                .setType(declared.type())
                .setId(old.id())
                .setOldInputs(elided(old.inputs()))
                .setProperties(elided(old.outputs()))
                .setTimeout(declared.timeout("delete"))
                .build()));
    }

    JsonNode invoke(String token, JsonNode arguments) {
        var response = call(() -> stub.invoke(Provider.InvokeRequest.newBuilder()
                .setTok(token)
                .setArgs(toStruct(arguments))
                .setPreview(preview)
                .build()));
        refuse(response.getFailuresList());
        return received(response.getReturn());
    }

    void cancel() {
        call(() -> stub.cancel(Empty.getDefaultInstance()));
    }

    @Override
    public void close() {
        RUNNING.remove(authority);
    }

    private Provider.CheckRequest checkRequest(DeclaredResource declared, JsonNode olds, JsonNode news) {
        return Provider.CheckRequest.newBuilder()
                .setUrn(declared.urn(stack))
                .setName(declared.name())
                .setType(declared.type())
                .setOlds(toStruct(olds))
                .setNews(toStruct(news))
                .setRandomSeed(ByteString.copyFromUtf8(UUID.randomUUID().toString()))
                .build();
    }

    private static Struct elided(JsonNode values) {
        return toStruct(Values.elideAssets(values));
    }

    private JsonNode received(Struct struct) {
        JsonNode values = fromStruct(struct);
        if (!preview && Values.containsUnknown(values)) {
            throw new AssertionError("The provider returned an unknown outside a preview: " + values);
        }
        return values;
    }

    private static void refuse(List<Provider.CheckFailure> failures) {
        if (!failures.isEmpty()) {
            throw new Failure(
                    failures.stream()
                            .map(failure -> (failure.getProperty().isEmpty() ? "" : failure.getProperty() + ": ")
                                    + failure.getReason())
                            .toList(),
                    Optional.empty());
        }
    }

    private <T> T call(Supplier<T> rpc) {
        try {
            return rpc.get();
        } catch (StatusRuntimeException e) {
            for (Any detail : StatusProto.fromThrowable(e).getDetailsList()) {
                if (detail.is(Provider.ErrorResourceInitFailed.class)) {
                    throw partialFailure(detail);
                }
            }
            throw new Failure(String.valueOf(e.getStatus().getDescription()));
        }
    }

    private Failure partialFailure(Any detail) {
        try {
            var failed = detail.unpack(Provider.ErrorResourceInitFailed.class);
            List<String> reasons = failed.getReasonsList();
            var state = new ResourceState(
                    failed.getId(), received(failed.getInputs()), received(failed.getProperties()), reasons);
            return new Failure(reasons, Optional.of(state));
        } catch (InvalidProtocolBufferException e) {
            throw new AssertionError(e);
        }
    }
}
