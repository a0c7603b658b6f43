package dev.pulumiproxmox.protocol.rpc;

import com.google.protobuf.Empty;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Definition;
import dev.pulumiproxmox.protocol.EngineLog;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.model.UserError;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import pulumirpc.Plugin.PluginInfo;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.CheckResponse;
import pulumirpc.Provider.ConfigureRequest;
import pulumirpc.Provider.ConfigureResponse;
import pulumirpc.Provider.CreateRequest;
import pulumirpc.Provider.CreateResponse;
import pulumirpc.Provider.DeleteRequest;
import pulumirpc.Provider.DiffRequest;
import pulumirpc.Provider.DiffResponse;
import pulumirpc.Provider.GetSchemaRequest;
import pulumirpc.Provider.GetSchemaResponse;
import pulumirpc.Provider.InvokeRequest;
import pulumirpc.Provider.InvokeResponse;
import pulumirpc.Provider.ReadRequest;
import pulumirpc.Provider.ReadResponse;
import pulumirpc.Provider.UpdateRequest;
import pulumirpc.Provider.UpdateResponse;
import pulumirpc.ResourceProviderGrpc;

/** Pulumi's provider service for a {@link Definition}. One instance serves one run of the engine. */
public final class ProviderService extends ResourceProviderGrpc.ResourceProviderImplBase {
    private final Definition definition;
    private final Supplier<String> schema;
    private final EngineCall.Run run;
    private final AtomicInteger openCalls = new AtomicInteger();

    public ProviderService(Definition definition, Supplier<String> schema, EngineLog log) {
        this.schema = schema;
        this.definition = definition;
        this.run = new EngineCall.Run(log);
    }

    @Override
    public void getPluginInfo(Empty request, StreamObserver<PluginInfo> reply) {
        answer(reply, "", 0, call -> PluginInfo.newBuilder()
                .setVersion(definition.version())
                .build());
    }

    @Override
    public void getSchema(GetSchemaRequest request, StreamObserver<GetSchemaResponse> reply) {
        answer(reply, "", 0, call -> GetSchemaResponse.newBuilder()
                .setSchema(schema.get())
                .build());
    }

    @Override
    public void checkConfig(CheckRequest request, StreamObserver<CheckResponse> reply) {
        answer(reply, request.getUrn(), 0, call -> new ConfigEndpoint<>(definition.config()).check(request, call));
    }

    @Override
    public void diffConfig(DiffRequest request, StreamObserver<DiffResponse> reply) {
        answer(reply, request.getUrn(), 0, call -> new ConfigEndpoint<>(definition.config()).diff(request));
    }

    @Override
    public void configure(ConfigureRequest request, StreamObserver<ConfigureResponse> reply) {
        answer(reply, "", 0, call -> {
            run.providerId().set(request.getId());
            run.secrets().addAll(new ConfigEndpoint<>(definition.config()).configure(request.getArgs(), call));
            return ConfigureResponse.newBuilder()
                    .setAcceptSecrets(true)
                    .setSupportsPreview(true)
                    .build();
        });
    }

    @Override
    public void invoke(InvokeRequest request, StreamObserver<InvokeResponse> reply) {
        answer(reply, "", 0, call -> new LookupEndpoint<>(member(definition.lookups(), Lookup::name, request.getTok()))
                .invoke(request, call));
    }

    @Override
    public void check(CheckRequest request, StreamObserver<CheckResponse> reply) {
        answer(reply, request.getUrn(), 0, call -> resource(call).check(request, call));
    }

    @Override
    public void diff(DiffRequest request, StreamObserver<DiffResponse> reply) {
        answer(reply, request.getUrn(), 0, call -> resource(call).diff(request, call));
    }

    @Override
    public void create(CreateRequest request, StreamObserver<CreateResponse> reply) {
        answer(reply, request.getUrn(), request.getTimeout(), call -> resource(call)
                .create(request, call));
    }

    @Override
    public void read(ReadRequest request, StreamObserver<ReadResponse> reply) {
        answer(reply, request.getUrn(), request.getTimeout(), call -> resource(call)
                .read(request, call));
    }

    @Override
    public void update(UpdateRequest request, StreamObserver<UpdateResponse> reply) {
        answer(reply, request.getUrn(), request.getTimeout(), call -> resource(call)
                .update(request, call));
    }

    @Override
    public void delete(DeleteRequest request, StreamObserver<Empty> reply) {
        answer(reply, run.declared().urnOf(request), request.getTimeout(), call -> {
            resource(call).delete(request, call);
            return Empty.getDefaultInstance();
        });
    }

    @Override
    public void cancel(Empty request, StreamObserver<Empty> reply) {
        boolean idle = openCalls.get() == 0;
        run.cancelled().countDown();
        // Ctrl-C also sends Cancel, and in that case the result of a call that is still open has not been saved.
        if (idle) definition.resources().forEach(Resource::close);
        answer(reply, "", 0, call -> Empty.getDefaultInstance());
    }

    /** A URN ends in {@code ::parentType$type::name}, and only the name may hold a double colon. */
    private ResourceEndpoint<?, ?> resource(Call call) {
        String types = call.urn().split("::", 4)[2];
        String token = types.substring(types.lastIndexOf('$') + 1);
        return new ResourceEndpoint<>(member(definition.resources(), Resource::name, token), definition.stateFormat());
    }

    private <T> T member(List<T> members, Function<T, String> name, String token) {
        return members.stream()
                .filter(member -> definition.token(name.apply(member)).equals(token))
                .findFirst()
                .orElseThrow(() -> new UserError("This provider has no %s. It has: %s."
                        .formatted(token, members.stream().map(name).collect(Collectors.joining(", ")))));
    }

    private <T> void answer(StreamObserver<T> reply, String urn, double timeoutSeconds, Function<EngineCall, T> work) {
        EngineCall call = new EngineCall(run, urn, timeoutSeconds);
        T result;
        openCalls.incrementAndGet();
        try {
            result = work.apply(call);
        } catch (StatusRuntimeException ready) {
            reply.onError(ready);
            return;
        } catch (RuntimeException | OutOfMemoryError failure) {
            reply.onError(Status.UNKNOWN.withDescription(call.explain(failure)).asRuntimeException());
            return;
        } finally {
            openCalls.decrementAndGet();
            run.log().callEnded(urn);
        }
        reply.onNext(result);
        reply.onCompleted();
    }
}
