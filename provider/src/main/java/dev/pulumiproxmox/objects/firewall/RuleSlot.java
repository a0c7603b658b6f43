package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One position in a list of rules.
 *
 * @param key stands for the rule's content: see {@link Rule#key}
 * @param isRespelled whether it has the longer of its spellings, which tells two equal rules apart
 * @param copy the number in its comment that tells further equal rules apart, or 0
 */
record RuleSlot(String key, boolean enabled, Owner owner, boolean isRespelled, int copy) {
    RuleSlot(String key, boolean enabled, Owner owner) {
        this(key, enabled, owner, false, 0);
    }

    enum Owner {
        STRANGER,
        /** Probably a rule of another resource in the same program. */
        OTHER_RESOURCE,
        OURS,
        /** Ours, but still disabled and on top, where Proxmox puts a new rule. */
        UNPLACED
    }

    boolean isOurs() {
        return owner == Owner.OURS || owner == Owner.UNPLACED;
    }

    RuleSlot ownedBy(Owner other) {
        return new RuleSlot(key, enabled, other, isRespelled, copy);
    }

    RuleSlot turned(boolean on) {
        return new RuleSlot(key, on, owner, isRespelled, copy);
    }

    boolean isSpeltLike(RuleSlot other) {
        return isRespelled == other.isRespelled && copy == other.copy;
    }

    /** Whether both lists have the same rules, whoever owns them. */
    static boolean sameRules(List<RuleSlot> one, List<RuleSlot> other) {
        return Lists.transform(one, slot -> slot.ownedBy(Owner.STRANGER))
                .equals(Lists.transform(other, slot -> slot.ownedBy(Owner.STRANGER)));
    }

    static String print(List<RuleSlot> slots) {
        return slots.stream()
                .map(slot -> slot.key + ":" + slot.enabled + ":" + slot.owner + ":" + slot.isRespelled
                        + (slot.copy == 0 ? "" : ":" + slot.copy))
                .collect(Collectors.joining(" "));
    }

    static List<RuleSlot> parse(String text) {
        return Spellings.words(text).stream()
                .map(Splitter.on(':')::splitToList)
                .map(parts -> new RuleSlot(
                        parts.get(0),
                        Boolean.parseBoolean(parts.get(1)),
                        Owner.valueOf(parts.get(2)),
                        Boolean.parseBoolean(parts.get(3)),
                        Integer.parseInt(Iterables.get(parts, 4, "0"))))
                .toList();
    }
}
