package dev.pulumiproxmox.vm;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.vm.args.CloneFrom;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.create.CreatePlan;
import dev.pulumiproxmox.vm.create.CreatedInRun;
import dev.pulumiproxmox.vm.create.NodeChooser;
import dev.pulumiproxmox.vm.preflight.CloneLimits;
import org.jspecify.annotations.Nullable;

/** Finds and checks, in a preview, the VM that {@code cloneFrom} names. It may be one that the same run creates. */
record SourcePreview(Preflight preflight, NodeChooser nodeChooser, CreatedInRun createdInRun) {
    private static final PropertyPath CLONE_FROM = PropertyPath.of("cloneFrom");

    /** Null if the VM is no clone, or its source is missing or yet to be made. */
    @Nullable
    LiveVm find(Props<VmArgs> inputs) {
        CloneFrom cloneFrom = inputs.value().cloneFrom();
        if (cloneFrom == null || inputs.isUnknown(CLONE_FROM)) {
            return null;
        }
        boolean planned = cloneFrom.vmId() != null
                ? preflight.memory().willCreateVm(cloneFrom.vmId())
                : preflight.memory().willCreateVm(String.valueOf(cloneFrom.name()));
        try {
            if (planned) {
                return createdInRun.yieldsToTemplate(cloneFrom) && nodeChooser.hasTemplateFor(cloneFrom)
                        ? nodeChooser.sourceOf(cloneFrom)
                        : null;
            }
            LiveVm source = nodeChooser.sourceOf(cloneFrom);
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

    void check(Props<VmArgs> inputs, @Nullable LiveVm source) {
        CloneFrom cloneFrom = inputs.value().cloneFrom();
        if (cloneFrom == null || inputs.isUnknown(CLONE_FROM)) {
            return;
        }
        CloneLimits limits = new CloneLimits(preflight, cloneFrom);
        if (source != null) {
            limits.check(source);
        } else {
            createdInRun.planned(cloneFrom).map(CreatePlan::planned).ifPresent(limits::checkPlanned);
        }
    }
}
