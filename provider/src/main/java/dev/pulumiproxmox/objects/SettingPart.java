package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.PropertyString;
import dev.pulumiproxmox.settings.Catalog;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Setting;
import org.jspecify.annotations.Nullable;

/** A setting that is owned as a whole. */
record SettingPart(Catalog<?> catalog, Setting setting) implements Part {
    @Override
    public PropertyPath path() {
        return setting.path();
    }

    @Override
    public ObjectConfig apply(ObjectConfig live, Declaration declaration) {
        Value declared = declaration.declared();
        if (declared == null && (declaration.earlier().isEmpty() || setting.is(Setting.Trait.KEPT))) return live;
        String text = declared == null ? declaration.baseline().get(setting.address()) : setting.write(declared);
        return isMet(text, live)
                ? live
                : live.with(setting.address().key(), catalog.patch(live, setting.address(), text));
    }

    @Override
    public boolean keepsImported(ObjectConfig live, Declaration declaration) {
        return false;
    }

    @Override
    public @Nullable Value read(ObjectConfig live) {
        return setting.read(live.get(setting.address()));
    }

    /** A default is printed too if a create would set something else. */
    @Override
    public @Nullable Value imported(ObjectConfig live) {
        boolean isAsCreated = setting.initial().isEmpty() || isMet(setting.initial(), live);
        return isAsCreated ? Part.super.imported(live) : read(live);
    }

    @Override
    public @Nullable Value drifted(Value declared, ObjectConfig live) {
        return setting.means(Meaning.Password.class) || isMet(setting.write(declared), live) ? declared : read(live);
    }

    @Override
    public void check(Value declared, Problems problems) {
        if (!setting.address().isWholeKey() && !declared.texts().allMatch(PropertyString::canHold)) {
            problems.error(path(), "Proxmox cannot store a comma or a line break here", "Remove it");
        }
    }

    @Override
    public boolean isFixed() {
        return setting.is(Setting.Trait.FIXED);
    }

    /** A password is compared with the one that was last written, which the API class keeps as a note. */
    private boolean isMet(@Nullable String text, ObjectConfig live) {
        String actual = live.get(setting.address());
        return setting.means(Meaning.Password.class) ? setting.isSame(text, actual) : setting.isMet(text, actual);
    }
}
