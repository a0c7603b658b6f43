package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.guest.plan.StorageFacts;
import dev.pulumiproxmox.guest.preflight.GuestPrivileges;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.MappingType;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.storage.FileNames;
import dev.pulumiproxmox.vm.agent.GuestWait;
import dev.pulumiproxmox.vm.config.BuiltinSettings;
import dev.pulumiproxmox.vm.config.Drive;
import dev.pulumiproxmox.vm.config.HostDevices;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Slots;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.config.VmSettings;
import dev.pulumiproxmox.vm.plan.DesiredState;
import dev.pulumiproxmox.vm.plan.Plan;
import dev.pulumiproxmox.vm.step.StepNeeds;
import dev.pulumiproxmox.vm.step.Write;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The privileges that a plan needs, and no others. */
public final class Privileges extends GuestPrivileges {
    private final Preflight preflight;
    private final DesiredState desired;
    private final LiveVm vm;
    /** For a VM as it is before the plan. */
    public Privileges(Preflight preflight, DesiredState desired, LiveVm vm) {
        super(preflight, desired, vm);
        this.preflight = preflight;
        this.desired = desired;
        this.vm = vm;
    }

    /**
     * What the create or the clone itself needs.
     *
     * @param source null for a VM that is not a clone, or whose source is yet to be made
     */
    public void toCreate(@Nullable LiveVm source) {
        onGuest("VM.Allocate", "VM.Audit", "VM.Config.Options");
        if (source != null) {
            toClone(source, vm);
            source.config()
                    .keys()
                    .forEach(key -> toUseHostDevice(key, source.config(), PropertyPath.of("cloneFrom"), false));
        } else if (!desired.inputs().has(PropertyPath.of("cloneFrom"))) {
            vm.config().keys().stream()
                    .filter(key -> !key.equals(GuestConfig.POOL))
                    .forEach(key -> toWrite(key, vm.config()));
        }
    }

    public void toRun(Plan plan) {
        StepNeeds needs = plan.needs();
        for (Write write : needs.writes()) {
            VmConfig written = new VmConfig(write.sets());
            write.keys().stream().filter(vm.config()::has).forEach(key -> toWrite(key, vm.config()));
            written.keys().forEach(key -> toWrite(key, written));
            written.drives().forEach(drive -> toAttach(drive, plan));
        }
        needs.vmPrivileges().forEach(this::onGuest);
        needs.diskStorages().forEach(storage -> onStorage(storage, "Datastore.AllocateSpace"));
        needs.uploads().forEach(file -> onStorage(file.storage(), "Datastore.AllocateTemplate"));
        needs.changedPools().forEach(pool -> preflight.need("/pool/" + pool, "Pool.Allocate"));
        toDeleteSeeds(plan);
        if (needs.runsScript()) {
            toSendLogin();
        }
        if (plan.boots()) {
            toWait(plan);
        }
    }

    private void toWrite(String key, VmConfig config) {
        PropertyPath path = desired.declared()
                .pathOf(key)
                .or(() -> desired.owned().pathOf(key))
                .orElse(PropertyPath.of("removeDevices"));
        List<String> privileges = KeyPrivileges.of(key, config);
        // What a key of a newer Proxmox needs cannot be known.
        if (privileges.isEmpty() && VmSettings.propertyOf(key).isPresent()) {
            preflight.needRoot(path, AS_ROOT);
        }
        // Proxmox takes the right to change the network for the cloud-init keys too.
        if (!BuiltinSettings.isKey(key) || !holds("VM.Config.Network")) {
            privileges.forEach(this::onGuest);
        }
        if (key.equals("startup")) {
            preflight.need("/", "Sys.Modify");
        }
        boolean onlyDetached = Slots.isDrive(key)
                && Objects.equals(config.get(key), vm.config().get(key));
        if (!onlyDetached) {
            toUseHostDevice(key, config, path, true);
        }
    }

    private void toUseHostDevice(String key, VmConfig config, PropertyPath path, boolean written) {
        Map<String, String> options = config.options(key);
        String family = Slots.family(key);
        boolean mappable = family.equals("hostpci") || family.equals("usb");
        if (HostDevices.isRaw(key, options) && (written || mappable)) {
            preflight.needRoot(
                    path,
                    mappable
                            ? "Pass " + key + " through with a "
                                    + MappingType.ofKey(key).orElseThrow().resource()
                                    + " resource, or log in with username root@pam and its password"
                            : AS_ROOT);
        } else if (mappable && options.containsKey("mapping")) {
            preflight.need("/mapping/" + family.replace("host", "") + "/" + options.get("mapping"), "Mapping.Use");
        } else if (family.equals("virtiofs") && options.containsKey("dirid")) {
            preflight.need("/mapping/dir/" + options.get("dirid"), "Mapping.Use");
        } else if (family.equals("rng") && "/dev/hwrng".equals(options.get("source"))) {
            preflight.need("/mapping/hwrng", "Mapping.Use");
        }
    }

    private void toAttach(Drive drive, Plan plan) {
        // Proxmox appends each CD-ROM that is written to the boot order, and a further write takes it out again.
        List<String> bootOrder = plan.result().bootOrder();
        if (drive.isCdrom() && !bootOrder.isEmpty() && !bootOrder.contains(drive.slot())) {
            onGuest("VM.Config.Disk");
        }
        if (drive.isAllocation() && !drive.isBuiltinSeed()) {
            onStorage(drive.storage().orElseThrow(), "Datastore.AllocateSpace");
        } else if (drive.file().equals("cdrom")) {
            preflight.need("/", "Sys.Console");
        }
        VolumeId.parse(drive.options().getOrDefault("import-from", drive.file()))
                .filter(file ->
                        !file.content().equals("images") && !file.storage().equals(StorageFacts.UNKNOWN_STORAGE))
                .ifPresent(file -> preflight.needAny(
                        "/storage/" + file.storage(),
                        "Datastore.Audit",
                        "Datastore.AllocateSpace",
                        "Datastore.Allocate"));
    }

    /** Only a warning: the VM is whole with an old seed left on its storage. */
    private void toDeleteSeeds(Plan plan) {
        Stream<VolumeId> uploaded = plan.needs().uploads().stream();
        Stream<VolumeId> released = vm.config().drives().stream()
                .flatMap(drive -> drive.volume().stream())
                .filter(file -> desired.stage() != Stage.NOT_CREATED
                        && FileNames.parseSeed(file.name()).isPresent()
                        && !plan.result().holds(file));
        Stream.concat(uploaded, released)
                .map(VolumeId::storage)
                .distinct()
                .filter(storage -> !storage.equals(StorageFacts.UNKNOWN_STORAGE)
                        && !preflight.permissions().has("/storage/" + storage, "Datastore.Allocate"))
                .forEach(storage -> advise(
                        BuiltinSettings.CLOUD_INIT,
                        "old seeds will stay on " + storage + ", since deleting one needs ",
                        "Datastore.Allocate",
                        "/storage/" + storage));
    }

    /** Only a warning: the seed brings the login at the next boot. */
    private void toSendLogin() {
        String privilege =
                preflight.cluster().version().get(preflight.context()).major() < 9
                        ? "VM.Monitor"
                        : "VM.GuestAgent.Unrestricted";
        if (!holds(privilege)) {
            advise(
                    BuiltinSettings.CLOUD_INIT,
                    "the new keys or password wait for a reboot, since applying them through the guest agent needs ",
                    privilege,
                    grantPath());
        }
    }

    /** Only a warning: the VM is whole without the wait, which then ends at once. */
    private void toWait(Plan plan) {
        WaitFor wait = GuestWait.effective(desired.args());
        if (wait == WaitFor.NONE || wait == WaitFor.RUNNING || !plan.result().hasAgent()) {
            return;
        }
        String privilege =
                preflight.cluster().version().get(preflight.context()).major() < 9
                        ? "VM.Monitor"
                        : wait == WaitFor.CLOUD_INIT ? "VM.GuestAgent.FileRead" : "VM.GuestAgent.Audit";
        if (!holds(privilege) && !holds("VM.GuestAgent.Unrestricted")) {
            advise(
                    PropertyPath.of("waitFor"),
                    "the wait will fail, since asking the guest agent needs ",
                    privilege,
                    grantPath());
        }
    }

    private void advise(PropertyPath path, String consequence, String privilege, String aclPath) {
        List<String> commands = preflight.permissions().commandsToGrant(Map.of(aclPath, Set.of(privilege)));
        preflight
                .problems()
                .warning(
                        path,
                        consequence + privilege + " on " + aclPath,
                        "To grant it, run on a node:\n  " + String.join("\n  ", commands));
    }
}
