package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.guest.apply.GuestOperation;
import dev.pulumiproxmox.guest.args.CloneFrom;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Spelling;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the guest that {@code cloneFrom} names, on whichever node it is. */
public record CloneSources<G extends LiveGuest<G>>(GuestOperation<G> operation, CreatedInRun<?> createdInRun) {
    private static final PropertyPath BY_ID = PropertyPath.of("cloneFrom", "vmId");
    private static final PropertyPath BY_NAME = PropertyPath.of("cloneFrom", "name");

    /** It fails if there is none. */
    public G find(CloneFrom source) {
        int id = source.vmId() != null ? source.vmId() : idOf(Objects.requireNonNull(source.name()));
        SortedMap<Integer, Listed.Vm> listing = operation.cluster().vms().get(operation.context());
        for (boolean stale = true; ; stale = false) {
            Listed.Vm listed = listing.get(id);
            try {
                if (listed != null && listed.kind() == operation.kind()) {
                    return operation.reader().readSource(listed);
                } else if (!stale) {
                    throw listed == null && !operation.cluster().isIdFree(operation.context(), id)
                            ? new UserError(
                                    BY_ID,
                                    operation.kind().title(id) + " exists, but this login may not see it",
                                    "Grant VM.Audit and VM.Clone on /vms/" + id)
                            : new UserError(
                                    BY_ID,
                                    "the cluster has no template or "
                                            + operation.kind().title(id),
                                    templatesHint(listing));
                }
            } catch (PveException.Refused refused) {
                if (!stale || !refused.vmNotOnNode()) throw refused;
            }
            listing = operation.cluster().vms().fresh(operation.context());
        }
    }

    /** As {@link #find}, for a create. A half-made clone stands in for a source that has gone since. */
    public G findForCreate(CloneFrom source, @Nullable G unfinished) {
        try {
            return find(source);
        } catch (UserError missing) {
            if (unfinished == null) throw missing;
            return unfinished.with("description", null).with(GuestConfig.POOL, null);
        }
    }

    /** Null if the guest is no clone, or its source is missing or yet to be made. */
    public @Nullable G findInPreview(Preflight preflight, Props<?> inputs, @Nullable CloneFrom cloneFrom) {
        if (cloneFrom == null || inputs.isUnknown(PropertyPath.of("cloneFrom"))) {
            return null;
        }
        boolean planned = cloneFrom.vmId() != null
                ? preflight.memory().willCreateVm(cloneFrom.vmId())
                : createdInRun.planned(cloneFrom).isPresent()
                        || (operation.kind() == GuestKind.VM
                                && preflight.memory().willCreateVm(String.valueOf(cloneFrom.name())));
        try {
            if (planned) {
                return createdInRun.yieldsToTemplate(cloneFrom) && hasTemplateNamed(String.valueOf(cloneFrom.name()))
                        ? find(cloneFrom)
                        : null;
            }
            G source = find(cloneFrom);
            // An update of this preview may be turning it into a template.
            boolean mayConvert = !cloneFrom.isFull()
                    && !source.config().isTemplate()
                    && preflight.memory().willChangeVm(source.id());
            return mayConvert ? null : source;
        } catch (UserError missing) {
            if (cloneFrom.vmId() != null && !preflight.permissions().maySeeVm(cloneFrom.vmId())) {
                preflight.need("/vms/" + cloneFrom.vmId(), "VM.Audit", "VM.Clone");
            }
            preflight.problems().error(PropertyPath.ROOT, String.valueOf(missing.getMessage()), "");
            return null;
        }
    }

    /** A preview plans a clone against its source as it is now, and so cannot judge the drives that the source will gain. */
    public static Problems certainIn(Preflight preflight, @Nullable LiveGuest<?> source, Problems found) {
        List<String> added = source == null ? List.of() : preflight.memory().willAddDrives(source.id());
        return found.without(problem -> problem.path().steps().stream().limit(2).anyMatch(added::contains));
    }

    /** A template wins over any other guest. Within each kind, one that this run has made wins. */
    private int idOf(String name) {
        Optional<Integer> newTemplate = createdInRun.templateNamed(name);
        if (newTemplate.isPresent()) {
            return newTemplate.get();
        }
        Optional<Integer> newGuest = createdInRun.guestNamed(name);
        // This run may have converted a guest since it last asked, and that one must win over the new guest.
        List<Listed.NodeVm> all = listAll(newGuest.isPresent());
        List<Listed.NodeVm> named = all.stream()
                .filter(guest -> guest.name().equalsIgnoreCase(name))
                .toList();
        List<Listed.NodeVm> templates =
                named.stream().filter(Listed.NodeVm::template).toList();
        List<Integer> ids = (templates.isEmpty() ? named : templates)
                .stream().map(Listed.NodeVm::id).sorted().toList();
        if (templates.isEmpty() && newGuest.isPresent()) {
            return newGuest.get();
        } else if (ids.isEmpty()) {
            throw new UserError(
                    BY_NAME,
                    "this login sees no template or " + operation.kind().noun() + " named \"" + name + "\"",
                    Spelling.suggest(
                            name,
                            all.stream().map(Listed.NodeVm::name).toList(),
                            "Create it, or grant VM.Audit and VM.Clone on it"));
        } else if (ids.size() > 1) {
            throw new UserError(
                    BY_NAME, "several are named \"" + name + "\": " + ids, "Choose one with cloneFrom.vmId");
        }
        return ids.get(0);
    }

    private boolean hasTemplateNamed(String name) {
        return listAll(false).stream()
                .anyMatch(guest -> guest.template() && guest.name().equalsIgnoreCase(name));
    }

    /** Each node is asked, since the cluster's list shows a name only up to 10 s later. */
    private List<Listed.NodeVm> listAll(boolean fresh) {
        return operation.cluster().nodes().get(operation.context()).values().stream()
                .filter(Listed.Node::online)
                .map(node -> operation.cluster().guestsOn(operation.kind(), node.name()))
                .flatMap(vms ->
                        (fresh ? vms.fresh(operation.context()) : vms.get(operation.context())).values().stream())
                .toList();
    }

    private String templatesHint(Map<Integer, Listed.Vm> listing) {
        String templates = listing.values().stream()
                .filter(guest -> guest.template() && guest.kind() == operation.kind())
                .limit(10)
                .map(guest -> guest.id() + " (" + guest.name() + ")")
                .collect(Collectors.joining(", "));
        return templates.isEmpty() ? "Create it first" : "Create it first, or use one of " + templates;
    }
}
