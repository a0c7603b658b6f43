package dev.pulumiproxmox.objects.firewall;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Pairs the rules of two lists so that both keep their order. */
final class Alignment {
    static final int NONE = -1;

    /** More than the bonuses of a whole list add up to, so that the number of pairs counts first. */
    private static final long PAIR = 1L << 32;

    private Alignment() {}

    /**
     * For each slot of {@code left}, the position of its partner in {@code right}, or {@link #NONE}. Of equally good
     * partners it takes the lowest, because Proxmox adds rules on top.
     *
     * @param bonus how much to prefer the pair of two positions, or {@link #NONE} to rule it out
     */
    static int[] of(List<RuleSlot> left, List<RuleSlot> right, IntBinaryOperator bonus) {
        long[][] best = new long[left.size() + 1][right.size() + 1];
        for (int i = 0; i < left.size(); i++) {
            for (int j = 0; j < right.size(); j++) {
                long paired = best[i][j] + score(left.get(i), right.get(j), bonus.applyAsInt(i, j));
                best[i + 1][j + 1] = Math.max(paired, Math.max(best[i][j + 1], best[i + 1][j]));
            }
        }
        int[] partners = new int[left.size()];
        Arrays.fill(partners, NONE);
        for (int i = left.size() - 1, j = right.size() - 1; i >= 0 && j >= 0; ) {
            long score = score(left.get(i), right.get(j), bonus.applyAsInt(i, j));
            if (score > 0 && best[i + 1][j + 1] == best[i][j] + score) {
                partners[i--] = j--;
            } else if (best[i + 1][j + 1] == best[i][j + 1]) {
                i--;
            } else {
                j--;
            }
        }
        return partners;
    }

    private static long score(RuleSlot one, RuleSlot other, int bonus) {
        return bonus != NONE && one.key().equals(other.key())
                ? PAIR + (one.enabled() == other.enabled() ? 10 : 0) + bonus
                : 0;
    }
}
