package dev.pulumiproxmox.e2e.lives;

/** A rule that the provider broke. Two failures with the same rule count as one kind. */
final class BrokenRule extends AssertionError {
    private static final long serialVersionUID = 1L;

    final String rule;

    BrokenRule(String rule, Object detail) {
        super(rule + ": " + detail);
        this.rule = rule;
    }

    static void require(boolean holds, String otherwise, Object detail) {
        if (!holds) {
            throw new BrokenRule(otherwise, detail);
        }
    }
}
