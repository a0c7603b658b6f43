package dev.pulumiproxmox.objects.firewall;

import com.google.common.collect.Lists;
import dev.pulumiproxmox.objects.firewall.RuleSlot.Owner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds our rules in a list that others may have edited. Rules have no ids, so equal ones differ only by their neighbours. */
final class RuleOwners {
    private RuleOwners() {}

    /**
     * The live list with its owners. Where one of two equal rules is gone and either may be, the one that is left is
     * the stranger's.
     *
     * @param known the list as it was last seen
     * @param ofOtherResources the keys of the rules that each of the program's other resources declares for this list
     */
    static List<RuleSlot> find(List<RuleSlot> known, List<RuleSlot> live, List<List<String>> ofOtherResources) {
        List<RuleSlot> result = guessed(live, ofOtherResources);
        int[] partners = Alignment.of(
                known,
                live,
                (i, j) -> !known.get(i).isSpeltLike(live.get(j))
                        ? Alignment.NONE
                        : switch (known.get(i).owner()) {
                            case STRANGER -> 4;
                            case OTHER_RESOURCE -> 0;
                            case OURS, UNPLACED -> result.get(j).owner() == Owner.STRANGER ? 2 : 1;
                        });
        Set<Integer> taken = new HashSet<>();
        List<RuleSlot> unpaired = new ArrayList<>();
        for (int i = 0; i < known.size(); i++) {
            if (partners[i] == Alignment.NONE) {
                unpaired.add(known.get(i));
            } else {
                take(result, partners[i], known.get(i).owner(), taken);
            }
        }
        // A rule that somebody moved or respelled is still its owner's. Strangers choose first.
        unpaired.sort(Comparator.comparing(RuleSlot::isOurs));
        for (RuleSlot moved : unpaired) {
            IntStream.range(0, live.size())
                    .filter(at -> !taken.contains(at) && live.get(at).key().equals(moved.key()))
                    .filter(at -> live.get(at).copy() == 0 || live.get(at).copy() == moved.copy())
                    .findFirst()
                    .ifPresent(at -> take(result, at, moved.isOurs() ? Owner.OURS : moved.owner(), taken));
        }
        return result;
    }

    /** The place of another resource's rule stays free, as that resource may have deleted our equal copy for its own. */
    private static void take(List<RuleSlot> slots, int at, Owner owner, Set<Integer> taken) {
        slots.set(at, slots.get(at).ownedBy(owner));
        if (owner != Owner.OTHER_RESOURCE) taken.add(at);
    }

    private static List<RuleSlot> guessed(List<RuleSlot> live, List<List<String>> ofOtherResources) {
        List<RuleSlot> result = new ArrayList<>(live);
        List<String> keys = new ArrayList<>(Lists.transform(live, RuleSlot::key));
        for (List<String> declared : ofOtherResources) {
            int start = Collections.lastIndexOfSubList(keys, declared);
            for (int at = start; start >= 0 && at < start + declared.size(); at++) {
                result.set(at, live.get(at).ownedBy(Owner.OTHER_RESOURCE));
                keys.set(at, "");
            }
        }
        return result;
    }
}
