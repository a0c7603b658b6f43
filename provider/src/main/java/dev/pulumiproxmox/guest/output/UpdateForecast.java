package dev.pulumiproxmox.guest.output;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.Collection;

/** Marks what the preview of an update cannot tell. */
public final class UpdateForecast {
    private UpdateForecast() {}

    /** An object that the guest lacks so far is unknown as a whole, if an unknown input may bring it. */
    public static <S extends Record> Props<S> withUnknown(
            Props<S> known, Collection<PropertyPath> paths, Props<?> inputs) {
        Props<S> outputs = known;
        for (PropertyPath path : paths) {
            PropertyPath top = path;
            while (top.steps().size() > 1 && outputs.at(top.parent()) == null && inputs.isUnknown(path)) {
                top = top.parent();
            }
            if (top.steps().size() == 1 || outputs.at(top.parent()) instanceof Value.Fields) {
                outputs = outputs.with(top, Value.UNKNOWN);
            }
        }
        return outputs;
    }
}
