package dev.pulumiproxmox.vm.plan;

import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.settings.TagCase;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.step.SetPassword;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sets each declared value, and returns each that has left the program to its baseline. It changes one option at a time,
 * so that whatever else stands in the same property string survives.
 */
final class OptionPlanner {

    private OptionPlanner() {}

    static void plan(Draft draft) {
        DesiredState desired = draft.desired();
        for (Declared.DeclaredValue old : desired.owned().values().values()) {
            Setting setting = old.setting();
            if (!desired.declared().values().containsKey(setting.address())
                    && !setting.is(Setting.Trait.KEPT)
                    // Its baseline depends on the devices, so BootOrderPlanner returns it once they are known.
                    && !setting.address().equals(VmConfig.BOOT_ORDER)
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

    private static boolean isOpen(Draft draft, Setting setting) {
        String key = setting.address().key();

        boolean deviceIsGone = VmSettings.CATALOG.kindAt(setting.path()).isPresent()
                && (!DevicePlanner.holds(draft.config(), key, setting.path())
                        || SeedDrive.isOwnFileIn(key, draft.desired(), draft.live()));
        return !draft.desired().isFrozen(setting.path()) && !deviceIsGone;
    }

    private static void setDeclared(Draft draft, Declared.DeclaredValue wanted) {
        Setting setting = wanted.setting();
        boolean met = wanted.isMetBy(draft.config());
        if (setting.means(Meaning.Password.class) && wanted.text() != null) {
            // Proxmox never shows a password, so only the program can tell that it has changed.
            boolean edited = !wanted.text().equals(draft.desired().owned().text(setting.address()));
            if (!met || edited || draft.desired().stage() != Stage.COMPLETE) {
                draft.add(Draft.Phase.PASSWORD, new SetPassword(wanted.text()), setting.path());
            }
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

    private static @Nullable String baselineOf(Draft draft, Setting setting) {
        VmConfig baseline = draft.desired().baseline();
        Address address = setting.address();
        if (setting.means(Meaning.Password.class)) {
            return null;

        } else if (VmSettings.CATALOG.kindAt(setting.path()).isPresent() && !baseline.has(address.key())) {
            return setting.initial().isEmpty() ? null : setting.initial();
        }
        return baseline.get(address);
    }

    private static void set(Draft draft, Setting setting, @Nullable String text) {
        Address address = setting.address();
        draft.set(address.key(), VmSettings.CATALOG.patch(draft.config(), address, text), List.of(setting.path()));
    }
}
