package dev.pulumiproxmox.guest.plan;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Declared;
import dev.pulumiproxmox.settings.Setting;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Decides which devices of a guest come and go. Their options are {@link OptionPlanner}'s. */
public abstract class DeviceRules {
    private static final PropertyPath REMOVE_DEVICES = PropertyPath.of("removeDevices");

    private final GuestDraft<?> draft;

    protected DeviceRules(GuestDraft<?> draft) {
        this.draft = draft;
    }

    /** Puts a device that the program declares into a slot that lacks it. */
    protected abstract void add(String key, PropertyPath path);

    /** The declared options of a new device, and the initial value of each other one. */
    protected final Map<String, String> initialOptions(String key, PropertyPath path, Predicate<Setting> applies) {
        Map<String, String> options = new LinkedHashMap<>();
        for (Setting setting :
                draft.config().catalog().kindAt(path).orElseThrow().settingsOf(key)) {
            Declared.DeclaredValue wanted = draft.desired().declared().values().get(setting.address());
            String text = wanted == null ? setting.initial() : wanted.text();
            if (text != null && !text.isEmpty() && applies.test(setting)) {
                options.put(setting.address().option(), text);
            }
        }
        return options;
    }

    public final void plan() {
        DesiredGuest desired = draft.desired();
        desired.removals().stream().filter(draft.config()::has).forEach(key -> remove(key, REMOVE_DEVICES));
        desired.owned().devices().forEach((key, path) -> {
            boolean left = !path.equals(desired.declared().devices().get(key)) && !desired.isFrozen(path);
            if (left && draft.isTakenOver(key)) {
                draft.change(path);
            } else if (left && draft.config().holdsDevice(key, path)) {
                release(key, path);
            }
        });
        desired.declared().devices().forEach((key, path) -> {
            if (!desired.isFrozen(path) && !draft.config().holdsDevice(key, path)) {
                add(key, path);
            }
        });
    }

    private void release(String key, PropertyPath path) {
        if (!draft.desired().baseline().holdsDevice(key, path)) {
            remove(key, path);
        } else if (!draft.desired().declared().devices().containsKey(key)) {
            draft.warn(
                    path,
                    "the " + draft.live().kind().noun() + " had " + key
                            + " before the program declared it, so it stays",
                    "To take it off, list it in removeDevices");
        }
    }

    protected void remove(String key, PropertyPath why) {
        draft.config()
                .drive(key)
                .filter(drive ->
                        !drive.isCdrom() && drive.isOwnedBy(draft.live().id()))
                .ifPresent(drive -> draft.warn(
                        why,
                        (draft.desired().stage() == Stage.NOT_CREATED ? "the copy of " + key : drive.file())
                                + " is detached from " + key + " and kept as an unused disk",
                        "Delete it in Proxmox when its data is no longer needed"));
        draft.vacate(key, why);
    }
}
