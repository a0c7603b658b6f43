package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.IdentityLine;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.state.ContainerProof;
import dev.pulumiproxmox.guest.apply.TaskHistory;
import dev.pulumiproxmox.guest.state.GuestHistory;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Map;
import java.util.UUID;

/** Tells the guest that a resource first met from any other that takes its id. The resource's notes hold the proof. */
record GuestProof(ObjectCall<?> call, Listed.Vm guest) {
    private static final String UUID = "guestUuid";
    private static final String TASKS = "guestTasks";
    private static final String MACS = "guestMacs";
    private static final String HOSTNAME = "hostname";

    boolean isOurs() {
        return call.find(ApiRequest.get("read guest " + guest.id(), FirewallScope.pathOf(guest, "config")))
                .map(ObjectConfig::of)
                .map(config -> guest.qemu() ? isOurVm(config) : isOurContainer(config))
                .orElse(true);
    }

    private boolean isOurVm(ObjectConfig config) {
        if (call.notes().containsKey(TASKS)) return false;
        String uuid = config.options("smbios1").get("uuid");
        return uuid == null || uuid.equals(call.notes().computeIfAbsent(UUID, key -> uuid));
    }

    private boolean isOurContainer(ObjectConfig live) {
        Map<String, String> notes = call.notes();
        if (notes.containsKey(UUID)) return false;
        ContainerConfig config = new ContainerConfig(live.values()).withLinesLifted(guest.id());
        GuestHistory history = new TaskHistory(call.cluster(), call.context(), GuestKind.CONTAINER, guest.id());
        if (notes.containsKey(TASKS)) {
            ContainerProof proof = new ContainerProof(
                    notes.get(IdentityLine.KEY),
                    Spellings.words(notes.get(MACS)),
                    notes.get(TASKS).lines().toList());
            if (!proof.identifies(container(config), container(new ContainerConfig(notes)), history)) return false;
        } else {
            notes.put(TASKS, String.join("\n", history.latestTasks()));
            notes.compute(IdentityLine.KEY, (key, none) -> config.get(key));
        }
        notes.put(MACS, String.join(" ", config.macAddresses().values()));
        notes.compute(HOSTNAME, (key, old) -> config.get(key));
        return true;
    }

    private LiveContainer container(ContainerConfig config) {
        return LiveContainer.stopped(guest.id(), guest.node(), config);
    }
}
