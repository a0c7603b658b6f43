package dev.pulumiproxmox.protocol.rpc;

import com.google.protobuf.Struct;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Configurable;
import dev.pulumiproxmox.protocol.model.InputCheck;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pulumirpc.Provider.CheckRequest;
import pulumirpc.Provider.CheckResponse;
import pulumirpc.Provider.DiffRequest;
import pulumirpc.Provider.DiffResponse;

/** Serves the provider's configuration. */
record ConfigEndpoint<C extends Record>(Configurable<C> config) {
    /** The engine keeps these among the provider's inputs. */
    private static final List<String> ENGINE_KEYS = List.of("version", "pluginDownloadURL");

    CheckResponse check(CheckRequest request, EngineCall call) {
        Problems problems = new Problems();
        Props<C> checked = checked(request.getNews(), problems, call);
        // Values are returned in the form in which they arrived, because the engine compares and stores that form.
        Props<C> given = Wire.read(request.getNews(), config.configType());
        List<PropertyPath> secretKeys = checked.secrets().stream()
                .map(path -> PropertyPath.of(path.steps().get(0)))
                .toList();
        return CheckResponse.newBuilder()
                .setInputs(Wire.write(given.withSecrets(secretKeys)))
                .addAllFailures(Replies.failures(problems, call))
                .build();
    }

    DiffResponse diff(DiffRequest request) {
        Props<C> old =
                Wire.read(request.hasOldInputs() ? request.getOldInputs() : request.getOlds(), config.configType());
        Props<C> wanted = Wire.read(request.getNews(), config.configType());
        Set<PropertyPath> changed = old.differences(wanted, PropertyPath.ROOT).stream()
                .filter(path -> !path.steps().get(0).startsWith("__"))
                .collect(Collectors.toSet());
        config.edited(changed);
        return Replies.diff(new Changes(changed, Set.of(), false), old, wanted);
    }

    /** Returns the secrets that must be kept out of every later message. */
    List<String> configure(Struct arguments, EngineCall call) {
        Problems problems = new Problems();
        Props<C> checked = checked(arguments, problems, call);
        problems.throwIfErrors();
        config.configure(checked);
        return Stream.concat(EngineCall.secretTexts(checked).stream(), config.otherSecrets().stream())
                .toList();
    }

    private Props<C> checked(Struct struct, Problems problems, EngineCall call) {
        Props<C> given = call.guard(Wire.read(struct, config.configType()));
        for (String key : ENGINE_KEYS) {
            given = given.with(PropertyPath.of(key), null);
        }
        for (Property property : Property.allOf(config.configType()).values()) {
            PropertyPath path = PropertyPath.of(property.name());
            boolean compound = property.shape() instanceof Shape.ListOf || property.shape() instanceof Shape.MapOf;
            if (compound && given.at(path) instanceof Value.Text json) {
                // Plain text from `pulumi config set` is read as a comma-separated list.
                boolean plainList = property.shape() instanceof Shape.ListOf
                        && !json.value().strip().startsWith("[");
                given = given.with(
                        path,
                        plainList
                                ? Value.Items.ofTexts(Pattern.compile(",")
                                        .splitAsStream(json.value())
                                        .map(String::strip)
                                        .filter(item -> !item.isEmpty())
                                        .toList())
                                : ConfigJson.parse(json.value()));
            }
        }
        Props<C> checked = call.guard(InputCheck.run(given, problems));
        config.check(checked, problems);
        return checked;
    }
}
