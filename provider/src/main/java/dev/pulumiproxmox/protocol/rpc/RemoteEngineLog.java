package dev.pulumiproxmox.protocol.rpc;

import dev.pulumiproxmox.protocol.EngineLog;
import io.grpc.InsecureChannelCredentials;
import io.grpc.StatusRuntimeException;
import io.grpc.okhttp.OkHttpChannelBuilder;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import pulumirpc.EngineGrpc;
import pulumirpc.EngineOuterClass.LogRequest;
import pulumirpc.EngineOuterClass.LogSeverity;

/** Sends messages to the engine, over a connection that is opened for the first of them. */
final class RemoteEngineLog implements EngineLog {
    private final @Nullable String address;
    private EngineGrpc.@Nullable EngineBlockingStub engine;

    RemoteEngineLog(@Nullable String address) {
        this.address = address;
    }

    @Override
    public void log(Severity severity, String urn, String message, boolean ephemeral) {
        if (address == null) {
            System.err.println(message);
            return;
        }
        LogRequest request = LogRequest.newBuilder()
                .setSeverity(severity == Severity.WARNING ? LogSeverity.WARNING : LogSeverity.INFO)
                .setUrn(urn)
                .setMessage(message)
                .setEphemeral(ephemeral)
                .build();
        try {
            var unused = engine(address).withDeadlineAfter(10, TimeUnit.SECONDS).log(request);
        } catch (StatusRuntimeException engineIsClosing) {
            // A lost message must not fail the step that it is about.
            System.err.println(message);
        }
    }

    private synchronized EngineGrpc.EngineBlockingStub engine(String target) {
        if (engine == null) {
            engine = EngineGrpc.newBlockingStub(
                    OkHttpChannelBuilder.forTarget("dns:///" + target, InsecureChannelCredentials.create())
                            .proxyDetector(unproxied -> null)
                            .build());
        }
        return engine;
    }
}
