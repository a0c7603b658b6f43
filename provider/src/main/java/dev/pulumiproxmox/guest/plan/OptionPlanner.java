package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.settings.TagCase;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sets each declared value, and returns each that has left the program to its baseline. It changes one option at a time,
 * so that whatever else stands in the same property string survives.
 */
public final class OptionPlanner {
    private OptionPlanner() {}

    /** Another pass sets passwords, and returns to their baseline the settings that {@code returnedApart} accepts. */
    public static void plan(GuestDraft<?> draft, Predicate<Address> returnedApart) {
        DesiredGuest desired = draft.desired();
        for (Declared.DeclaredValue old : desired.owned().values().values()) {
            Setting setting = old.setting();
            if (!desired.declared().values().containsKey(setting.address())
                    && !setting.is(Setting.Trait.KEPT)
                    && !returnedApart.test(setting.address())
                    && isOpen(draft, setting)) {
                String first = baselineOf(draft, setting);
                if (!setting.on(draft.config()).isSame(first, draft.config().get(setting.address()))) {
                    set(draft, setting, first);
                }
            }
        }
        for (Declared.DeclaredValue wanted : desired.declared().values().values()) {
            if (isOpen(draft, wanted.setting())) {
                setDeclared(draft, wanted);
            }
        }
    }

    private static boolean isOpen(GuestDraft<?> draft, Setting setting) {
        String key = setting.address().key();

        boolean deviceIsGone = draft.config().catalog().kindAt(setting.path()).isPresent()
                && (!draft.config().holdsDevice(key, setting.path()) || draft.isTakenOver(key));
        return !draft.desired().isFrozen(setting.path()) && !deviceIsGone;
    }

    private static void setDeclared(GuestDraft<?> draft, Declared.DeclaredValue wanted) {
        Setting setting = wanted.setting();
        boolean met = wanted.isMetBy(draft.config());
        if (setting.means(Meaning.Password.class) && wanted.text() != null) {
            return;
        } else if (!met && setting.is(Setting.Trait.FIXED)) {
            draft.refuse(
                    setting.path(),
                    "it was fixed when " + setting.address().key() + " was created",
                    "Declare the present value, or list " + setting.address().key()
                            + " in removeDevices for one run and then add it anew");
        } else if (!met) {
            set(draft, setting, TagCase.toWrite(setting, wanted.text(), draft.config()));
        }
    }

    private static @Nullable String baselineOf(GuestDraft<?> draft, Setting setting) {
        GuestConfig<?, ?> baseline = draft.desired().baseline();
        Address address = setting.address();
        if (setting.means(Meaning.Password.class)) {
            return null;

        } else if (draft.config().catalog().kindAt(setting.path()).isPresent() && !baseline.has(address.key())) {
            return setting.initial().isEmpty() ? null : setting.initial();
        }
        return baseline.get(address);
    }

    private static void set(GuestDraft<?> draft, Setting setting, @Nullable String text) {
        Address address = setting.address();
        draft.set(
                address.key(), draft.config().catalog().patch(draft.config(), address, text), List.of(setting.path()));
    }
}
