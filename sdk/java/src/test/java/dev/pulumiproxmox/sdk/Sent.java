package dev.pulumiproxmox.sdk;

import com.pulumi.Log;
import com.pulumi.core.Output;
import com.pulumi.core.internal.Constants;
import com.pulumi.core.internal.OutputData;
import com.pulumi.core.internal.OutputInternal;
import com.pulumi.deployment.internal.EngineLogger;
import com.pulumi.serialization.internal.Serializer;
import java.lang.reflect.Proxy;
import java.util.Map;

/** Values as Pulumi's runtime sends them to the engine. */
final class Sent {
    static final String UNKNOWN = Constants.UnknownValue;

    private Sent() {}

    static Object of(Object value) {
        var silent = (EngineLogger) Proxy.newProxyInstance(
                Sent.class.getClassLoader(), new Class<?>[] {EngineLogger.class}, (proxy, method, arguments) -> null);
        return new Serializer(new Log(silent))
                .serializeAsync("test", value, false)
                .join();
    }

    static Object secret(Object value) {
        return Map.of(Constants.SpecialSigKey, Constants.SpecialSecretSig, Constants.SecretValueName, value);
    }

    static <T> Output<T> unknown() {
        return new OutputInternal<>(OutputData.unknown());
    }
}
