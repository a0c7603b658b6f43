package dev.pulumiproxmox.vm.create;

import dev.pulumiproxmox.guest.VmIds;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.vm.args.CloneFrom;
import dev.pulumiproxmox.vm.args.VmArgs;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** What the VMs that one run creates know of each other, so that they neither collide nor all go to one node. */
public final class CreatedInRun {
    private final VmIds ids = new VmIds();

    private final Map<String, Integer> vmsByName = new ConcurrentHashMap<>();
    private final Map<String, Integer> templatesByName = new ConcurrentHashMap<>();
    private final Map<String, CreatePlan> planned = new ConcurrentHashMap<>();
    private final Map<String, Long> promisedMb = new HashMap<>();

    public VmIds ids() {
        return ids;
    }

    /** This preview will create the VM, which a later one may clone. */
    public void plan(CreatePlan createPlan) {
        VmArgs args = createPlan.desired().args();
        planned.merge(
                "name " + key(CreatePlan.nameOf(createPlan.desired().identity(), args)),
                createPlan,
                (earlier, later) -> mayBeTemplate(earlier) && !mayBeTemplate(later) ? earlier : later);
        if (args.vmId() != null) {
            planned.put("id " + args.vmId(), createPlan);
        }
    }

    public Optional<CreatePlan> planned(CloneFrom source) {
        return Optional.ofNullable(planned.get(
                source.vmId() != null ? "id " + source.vmId() : "name " + key(String.valueOf(source.name()))));
    }

    /** Whether the VM that this preview will create under the source's name loses to a template of that name. */
    public boolean yieldsToTemplate(CloneFrom source) {
        return source.vmId() == null
                && planned(source).filter(vm -> !mayBeTemplate(vm)).isPresent();
    }

    private static boolean mayBeTemplate(CreatePlan vm) {
        return Boolean.TRUE.equals(vm.desired().args().template())
                || vm.desired().inputs().isUnknown(PropertyPath.of("template"));
    }

    /** The node with most free memory, less what this run has put there. Among equals, the first. */
    synchronized String place(Map<String, Long> freeMbByNode, long memoryMb) {
        String chosen = Collections.min(
                        freeMbByNode.entrySet(),
                        Comparator.comparingLong(node -> promisedMb.getOrDefault(node.getKey(), 0L) - node.getValue()))
                .getKey();
        promise(chosen, memoryMb);
        return chosen;
    }

    synchronized void promise(String node, long memoryMb) {
        promisedMb.merge(node, memoryMb, Long::sum);
    }

    void record(LiveVm vm, String name, boolean template) {
        (template ? templatesByName : vmsByName).put(key(name), vm.id());
    }

    Optional<Integer> vmNamed(String name) {
        return Optional.ofNullable(vmsByName.get(key(name)));
    }

    Optional<Integer> templateNamed(String name) {
        return Optional.ofNullable(templatesByName.get(key(name)));
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
