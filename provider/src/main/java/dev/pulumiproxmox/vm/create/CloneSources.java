package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Spelling;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.vm.args.CloneFrom;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** Finds the VM that {@code cloneFrom} names, on whichever node it is. */
record CloneSources(Cluster cluster, CallContext context, CreatedInRun createdInRun) {
    private static final PropertyPath BY_ID = PropertyPath.of("cloneFrom", "vmId");
    private static final PropertyPath BY_NAME = PropertyPath.of("cloneFrom", "name");

    /** @throws UserError if there is none */
    LiveVm find(CloneFrom source) {
        int id = source.vmId() != null ? source.vmId() : idOf(Objects.requireNonNull(source.name()));
        SortedMap<Integer, Listed.Vm> listing = cluster.vms().get(context);
        for (boolean stale = true; ; stale = false) {
            Listed.Vm listed = listing.get(id);
            try {
                if (listed != null && listed.qemu()) {
                    return read(listed);
                } else if (!stale) {
                    throw listed == null && !cluster.isIdFree(context, id)
                            ? new UserError(
                                    BY_ID,
                                    "VM " + id + " exists, but this login may not see it",
                                    "Grant VM.Audit and VM.Clone on /vms/" + id)
                            : new UserError(BY_ID, "the cluster has no template or VM " + id, templatesHint(listing));
                }
            } catch (PveException.Refused refused) {
                if (!stale || !refused.vmNotOnNode()) throw refused;
            }
            listing = cluster.vms().fresh(context);
        }
    }

    /** A clone copies the running values, not the pending ones. */
    private LiveVm read(Listed.Vm listed) {
        ApiRequest request = ApiRequest.get("read VM " + listed.id(), ApiPath.vm(listed.node(), listed.id(), "config"))
                .with("current", true);
        VmConfig config = cluster.shared(request, json -> {
                    Map<String, String> values = new HashMap<>();
                    json.forEachEntry((key, value) -> values.put(key, value.asText()));
                    values.values().removeIf(String::isEmpty);
                    return new VmConfig(values);
                })
                .get(context);
        return LiveVm.stopped(listed.id(), listed.node(), config);
    }

    /** A template wins over any other VM. Within each kind, one that this run has made wins. */
    private int idOf(String name) {
        Optional<Integer> newTemplate = createdInRun.templateNamed(name);
        if (newTemplate.isPresent()) {
            return newTemplate.get();
        }
        Optional<Integer> newVm = createdInRun.vmNamed(name);
        // This run may have converted a VM since it last asked, and that one must win over the new VM.
        List<Listed.NodeVm> all = listAll(newVm.isPresent());
        List<Listed.NodeVm> named =
                all.stream().filter(vm -> vm.name().equalsIgnoreCase(name)).toList();
        List<Listed.NodeVm> templates =
                named.stream().filter(Listed.NodeVm::template).toList();
        List<Integer> ids = (templates.isEmpty() ? named : templates)
                .stream().map(Listed.NodeVm::id).sorted().toList();
        if (templates.isEmpty() && newVm.isPresent()) {
            return newVm.get();
        } else if (ids.isEmpty()) {
            throw new UserError(
                    BY_NAME,
                    "this login sees no template or VM named \"" + name + "\"",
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

    boolean hasTemplateNamed(String name) {
        return listAll(false).stream().anyMatch(vm -> vm.template() && vm.name().equalsIgnoreCase(name));
    }

    /** Each node is asked, since the cluster's list shows a name only up to 10 s later. */
    private List<Listed.NodeVm> listAll(boolean fresh) {
        return cluster.nodes().get(context).values().stream()
                .filter(Listed.Node::online)
                .map(node -> cluster.vmsOn(node.name()))
                .flatMap(vms -> (fresh ? vms.fresh(context) : vms.get(context)).values().stream())
                .toList();
    }

    private static String templatesHint(Map<Integer, Listed.Vm> listing) {
        String templates = listing.values().stream()
                .filter(Listed.Vm::template)
                .limit(10)
                .map(vm -> vm.id() + " (" + vm.name() + ")")
                .collect(Collectors.joining(", "));
        return templates.isEmpty() ? "Create it first" : "Create it first, or use one of " + templates;
    }
}
