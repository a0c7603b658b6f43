package dev.pulumiproxmox.objects.ha;

import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.Part;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Spellings;
import org.jspecify.annotations.Nullable;

/** The requested state of an HA resource. Every start and stop of the guest rewrites it, so it has no baseline. */
record StatePart() implements Part {
    static final String KEY = "state";
    static final PropertyPath PATH = PropertyPath.of(KEY);

    /** Proxmox takes no state, and {@code enabled}, for {@code started}. */
    static String in(ObjectConfig config) {
        return config.values().getOrDefault(KEY, "started").replace("enabled", "started");
    }

    @Override
    public PropertyPath path() {
        return PATH;
    }

    /** When it leaves the program, HA takes the guest back as it is. Without the key, a write asks the guest how it is. */
    @Override
    public ObjectConfig apply(ObjectConfig live, Declaration declaration) {
        Value declared = declaration.declared();
        if (declared != null) {
            return declared.equals(read(live)) ? live : live.with(KEY, Spellings.plain(declared));
        }
        boolean setAside = in(live).matches("disabled|ignored")
                && declaration.earlier().contains(read(live))
                && !in(declaration.baseline()).equals(in(live));
        return setAside ? live.with(KEY, null) : live;
    }

    @Override
    public Value read(ObjectConfig live) {
        return new Value.Text(in(live));
    }

    /** Whether the guest runs is left to the guest's own resource. */
    @Override
    public @Nullable Value imported(ObjectConfig live) {
        return in(live).matches("started|stopped") ? null : read(live);
    }

    @Override
    public Value drifted(Value declared, ObjectConfig live) {
        return read(live);
    }
}
