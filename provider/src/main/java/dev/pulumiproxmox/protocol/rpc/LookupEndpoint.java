package dev.pulumiproxmox.protocol.rpc;

import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.model.InputCheck;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import pulumirpc.Provider.InvokeRequest;
import pulumirpc.Provider.InvokeResponse;

/** Serves one function. */
record LookupEndpoint<A extends Record, R extends Record>(Lookup<A, R> lookup) {
    InvokeResponse invoke(InvokeRequest request, EngineCall call) {
        Problems problems = new Problems();
        Props<A> arguments = InputCheck.run(call.guard(Wire.read(request.getArgs(), lookup.argumentType())), problems);
        lookup.check(arguments, problems);
        // Report them as one error, because the SDKs show only the first check failure of a function.
        call.report(problems);
        if (arguments.tree().hasUnknown()) {
            return InvokeResponse.getDefaultInstance();
        }
        Props<R> result = Props.of(lookup.invoke(arguments.value(), call));
        if (!arguments.secrets().isEmpty()) {
            result = result.withSecrets(result.tree().fields().keySet().stream()
                    .map(PropertyPath::of)
                    .toList());
        }
        return InvokeResponse.newBuilder().setReturn(Wire.write(result)).build();
    }
}
