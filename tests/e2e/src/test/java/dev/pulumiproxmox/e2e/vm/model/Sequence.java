package dev.pulumiproxmox.e2e.vm.model;

import java.util.List;

/**
 * The life of one VM. Each number is the seed of one move's {@link RandomChoices}.
 *
 * @param origin chooses among a new VM, a clone and an import
 * @param shaping changes by hand to the template, and to the VM that is imported
 */
record Sequence(int origin, List<Integer> shaping, List<Step> steps) {
    /**
     * Changes by hand, then edits of the program, then one {@code up}.
     *
     * @param manner chooses whether that previews and refreshes
     */
    record Step(List<Integer> meddling, List<Integer> edits, int manner) {}
}
