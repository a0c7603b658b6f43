package dev.pulumiproxmox.e2e.lives;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.vm.Inventory;
import java.util.List;

/** The errors of an {@code up} that its preview cannot give, because the engine keeps something from the provider. */
record PreviewLimits(ManagedStack stack, Inventory before, List<Integer> pendingDeletes, Run preview, Run up) {
    boolean excuse(Run.Message error) {
        return isRemoval(error.resource())
                || isPendingDelete(error)
                || dependsOnOrder(error)
                || dependsOnDeletingFirst(error)
                || clonesNewTemplate(error);
    }

    /**
     * A preview never calls Delete. It knows nothing of what left the program or waits from an earlier run, nor of what
     * {@code --replace} replaces.
     */
    private boolean isRemoval(String resource) {
        return stack.declaration(resource).isMissingNode()
                || (up.changes().contains("delete-replaced " + resource)
                        && (!preview.changes().contains("replace " + resource) || stack.replace.contains(resource)));
    }

    private boolean isPendingDelete(Run.Message error) {
        return pendingDeletes.stream().anyMatch(vm -> error.text().startsWith("VM " + vm + " cannot be destroyed"));
    }

    /** A preview is not told whether the VM that lets go of a volume comes before the one that takes it, so it must warn. */
    private boolean dependsOnOrder(Run.Message error) {
        return error.text().contains("two writers")
                && preview.messages().stream()
                        .anyMatch(warning -> warning.resource().equals(error.resource())
                                && warning.text().matches(".*(must let go of|lets go of it first).*"));
    }

    /**
     * A preview is told neither of {@code --replace} nor of the option {@code deleteBeforeReplace}. Where what is in the
     * way may be the resource's own predecessor, it can only warn, and it must.
     */
    private boolean dependsOnDeletingFirst(Run.Message error) {
        String resource = error.resource();
        boolean mayBeReplacing = stack.replace.contains(resource)
                || before.guests().stream()
                        .anyMatch(vm -> !stack.isCurrent(vm)
                                && stack.resourceOf(vm).filter(resource::equals).isPresent());
        return mayBeReplacing
                && error.text().contains("deleteBeforeReplace")
                && preview.messages().stream()
                        .anyMatch(warning -> warning.resource().equals(resource)
                                && warning.text().contains("deleteBeforeReplace"));
    }

    /** The node of a template that the same run makes is not known yet, and a linked clone must stay on it. */
    private boolean clonesNewTemplate(Run.Message error) {
        JsonNode source = stack.properties(error.resource()).at("/cloneFrom/vmId");
        return error.text().contains("linked clone")
                && source.isTextual()
                && preview.op(source.asText().replaceAll("\\$\\{|\\.vmId}", "")).matches("create|replace");
    }
}
