package dev.pulumiproxmox.e2e.lives;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.vm.Inventory;

/** The errors of an {@code up} that its preview cannot give, because the engine keeps something from the provider. */
record PreviewLimits(ManagedStack stack, Inventory before, Run preview, Run up) {
    boolean excuse(Run.Message error) {
        return isRemoval(error.resource()) || dependsOnDeletingFirst(error) || clonesNewTemplate(error);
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

    /**
     * A preview is told neither of {@code --replace} nor of the option {@code deleteBeforeReplace}. Where what is in the
     * way may be the resource's own predecessor, it can only warn, and it must.
     */
    private boolean dependsOnDeletingFirst(Run.Message error) {
        String resource = error.resource();
        boolean mayBeReplacing = stack.replace.contains(resource)
                || before.vms().stream()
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
