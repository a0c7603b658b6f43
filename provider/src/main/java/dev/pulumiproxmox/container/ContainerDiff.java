package dev.pulumiproxmox.container;

import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.container.plan.BirthInputs;
import dev.pulumiproxmox.container.plan.ContainerFacts;
import dev.pulumiproxmox.container.plan.ContainerPlan;
import dev.pulumiproxmox.container.plan.ContainerPlanner;
import dev.pulumiproxmox.container.plan.DesiredContainer;
import dev.pulumiproxmox.container.state.ContainerState;
import dev.pulumiproxmox.guest.GuestDiff;
import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.guest.plan.DesiredGuest;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Changes;
import dev.pulumiproxmox.protocol.Edit;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Address;
import java.util.HashSet;
import java.util.Set;

/** Compares a program with the container as state remembers it. */
final class ContainerDiff {
    private static final PropertyPath WAIT_FOR = PropertyPath.of("waitFor");

    private ContainerDiff() {}

    static Changes between(Edit<ContainerArgs, ContainerState> edit, Call call) {
        ContainerState state = edit.old().outputs().value();
        LiveContainer container = state.recall();
        DesiredContainer desired = DesiredContainer.ofEdit(call.urn(), edit, container);
        ContainerPlan plan = ContainerPlanner.plan(desired, container, ContainerFacts.OFFLINE);
        Set<PropertyPath> other = new HashSet<>(DesiredGuest.unknowns(edit.inputs()));
        other.removeIf(path -> BirthInputs.isNewToImport(desired, path));
        WaitFor wait = desired.args().waitFor();
        if (wait != null
                && desired.isEdited(WAIT_FOR)
                && container.running()
                && !state.addresses().satisfy(wait)) {
            other.add(WAIT_FOR);
        }
        return GuestDiff.of(desired, container, plan, other, collides(desired, container, plan), call);
    }

    /** A successor gets new MAC addresses unless they are declared, but inherits the static addresses of its clone source. */
    private static boolean collides(DesiredContainer desired, LiveContainer container, ContainerPlan plan) {
        ContainerConfig successor = plan.result();
        for (String nic : successor.nics()) {
            Address mac = new Address(nic, "hwaddr");
            successor = successor.with(
                    nic,
                    successor.catalog().patch(successor, mac, desired.declared().text(mac)));
        }
        return successor.clashesWith(container.config());
    }
}
