package dev.pulumiproxmox.vm.seed;

import dev.pulumiproxmox.cloudinit.GuestSettings;
import dev.pulumiproxmox.cloudinit.SeedReader;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Draft;
import dev.pulumiproxmox.vm.state.EditMemory;
import dev.pulumiproxmox.vm.state.SeedMemory;
import dev.pulumiproxmox.vm.step.SendLogin;
import java.util.List;

/** Decides how an edit of a seed reaches a guest that has booted, and warns if it will not. */
final class EditPlanner {
    private static final PropertyPath CLOUD_INIT = BuiltinSettings.CLOUD_INIT;
    private static final List<String> FIRST_BOOT =
            List.of("user", "packages", "installGuestAgent", "userData", "vendorData", "metaData", "networkData");

    private EditPlanner() {}

    static void plan(Draft draft, SeedEdit edit) {
        warnOfSettings(draft, edit);
        warnOfFirstBoot(draft, edit);
        if (!draft.isHot()) {
            return;
        }
        EditMemory after = edit.after();
        SeedMemory last = draft.desired().memory().seed();
        boolean sendsLogin = after.first() != null
                && draft.live().current().hasAgent()
                && (after.pending().stream().anyMatch(GuestSettings.LOGIN::contains)
                        || (last != null && last.wasSwapped()));
        if (sendsLogin) {
            EditMemory before = edit.before();
            // The next plan of this run counts the edit again, so the revision stays.
            EditMemory sent = new EditMemory(
                            before.wanted(), before.firstBootDigest(), after.first(), before.revision(), before.held())
                    .taking(GuestSettings.LOGIN, after.wanted(), before.held().addresses());
            draft.add(Draft.Phase.FINISH, new SendLogin(edit.seed().loginScript(), sent));
        }
        DesiredState desired = draft.desired();
        boolean reboots = Boolean.TRUE.equals(desired.args().rebootOnChange());
        if (after.held().awaitsBoot()) {
            // If no reboot follows, a deferred change causes a warning, but only in the run that makes the edit.
            after.pending().stream()
                    .filter(name -> reboots
                            || (edit.edited().contains(name) && !(sendsLogin && GuestSettings.LOGIN.contains(name))))
                    .forEach(name -> draft.defer(CLOUD_INIT.child(name)));
        }
        if (reboots && !edit.builtin() && (edit.newInstance() || edit.changesFirstBoot())) {
            List<PropertyPath> paths = desired.previous().differences(desired.inputs(), CLOUD_INIT);
            (paths.isEmpty() ? List.of(CLOUD_INIT) : paths).forEach(draft::defer);
        }
    }

    private static void warnOfSettings(Draft draft, SeedEdit edit) {
        for (String name : edit.edited()) {
            PropertyPath path = CLOUD_INIT.child(name);
            if (edit.reader() == SeedReader.IGNITION) {
                draft.warn(
                        path,
                        "Ignition and Afterburn set a guest up at its first boot, so one that has booted keeps the old value",
                        "Change it in the guest too, or replace the VM");
            } else if (edit.reader() == SeedReader.TALOS) {
                draft.warn(
                        path,
                        "Talos takes the new value at its next boot, unless its machine configuration sets one",
                        "");
            } else if (edit.reader() == SeedReader.CLOUDBASE_INIT) {
                draft.warn(
                        path,
                        edit.newInstance()
                                ? "the instance id changes, so at its next boot cloudbase-init takes the new value and runs all its first-boot steps again, the user data included"
                                : "cloudbase-init runs once for each instance id, so a guest that has booted keeps the old value",
                        edit.newInstance()
                                ? ""
                                : "Change it in the guest too, or set rerunOnChange or a new instanceId to run all first-boot steps again");
            } else if (edit.builtin()) {
                draft.warn(
                        path,
                        "Proxmox gives its own drive a new instance id with each edit, so at its next boot the guest takes the new value, runs its first-boot steps again and renews its SSH host keys"
                                + (name.equals("sshKeys") ? ". A key that was removed stays in the guest" : ""),
                        "With any other delivery, later edits apply without that");
            }
        }
    }

    private static void warnOfFirstBoot(Draft draft, SeedEdit edit) {
        if (!edit.changesFirstBoot()) {
            return;
        }
        for (String name : FIRST_BOOT) {
            PropertyPath path = CLOUD_INIT.child(name);
            if (!draft.desired().isEdited(path)) {
                continue;
            }
            if (edit.reader() == SeedReader.TALOS && name.equals("userData")) {
                draft.warn(
                        path,
                        "Talos reads its machine configuration from the seed only until it is installed, so an installed guest keeps the old one",
                        "Apply it with talosctl too, or replace the VM");
            } else if (edit.reader() == SeedReader.IGNITION) {
                draft.warn(
                        path,
                        "Ignition runs at the first boot only, so a guest that has booted does not get this change",
                        "Replace the VM if it should");
            } else if (edit.reader() != SeedReader.TALOS && !edit.newInstance()) {
                draft.warn(
                        path,
                        "this acts at a first boot, and the instance id stays the same, so a guest that has booted will not run its first-boot steps again"
                                + (name.equals("user") ? ". It keeps its account, under the old name" : ""),
                        "Set rerunOnChange, or a new instanceId, if it should");
            }
        }
    }
}
