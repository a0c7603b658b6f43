package dev.pulumiproxmox.guest.output;

import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Setting;
import java.util.Map;

/** The outputs that the preview of a create can tell from the inputs alone. */
public final class CreateForecast {
    private CreateForecast() {}

    /** The declared settings that stand by themselves, and every other output unknown. */
    public static <S extends Record> Props<S> of(Props<?> inputs, Declared declared, Class<S> type) {
        Props<S> outputs = inputs.previewAs(type);
        // An object comes back with more in it than the program gave, so its other properties would read as absent.
        for (Map.Entry<String, Value> input : inputs.tree().fields().entrySet()) {
            if (input.getValue() instanceof Value.Fields || input.getValue() instanceof Value.Items) {
                outputs = outputs.withUnknown(input.getKey());
            }
        }
        for (Declared.DeclaredValue declaredValue : declared.values().values()) {
            Setting setting = declaredValue.setting();
            if (setting.path().steps().size() == 1 && !outputs.isUnknown(setting.path())) {
                // Outputs are in Proxmox's spelling.
                outputs = outputs.with(setting.path(), setting.read(declaredValue.text()));
            }
        }
        return outputs;
    }
}
