package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.objects.firewall.RuleSlot.Owner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The writes that turn our rules in a list into the wanted ones. It sends no request.
 *
 * <p>The first rule that matches a packet decides. New rules come into force from the top down, then old ones go from
 * the bottom up, and a rule that changes its place is a new one and an old one. So after every write, each packet is
 * treated as either the old or the new list treats it, whatever the rules say.
 */
final class RulePlan {
    enum Kind {
        /** Adds a disabled copy of the wanted rule number {@code argument}, on top. */
        ADD,
        /** Puts the rule before the one that is now at {@code argument}. */
        MOVE,
        ENABLE,
        DISABLE,
        DELETE
    }

    record Write(Kind kind, int position, int argument, List<RuleSlot> after) {
        boolean removes() {
            return kind == Kind.DISABLE || kind == Kind.DELETE;
        }
    }

    /** A slot that keeps its identity while others come and go. */
    private static final class Item {
        RuleSlot slot;

        @Nullable
        RuleSlot wanted;

        boolean isReplaced;

        Item(RuleSlot slot) {
            this.slot = slot;
        }
    }

    private final List<Item> items = new ArrayList<>();
    private final List<Write> writes = new ArrayList<>();

    private RulePlan(List<RuleSlot> live) {
        live.forEach(slot -> items.add(new Item(slot)));
    }

    static List<Write> of(List<RuleSlot> live, List<RuleSlot> wanted) {
        RulePlan plan = new RulePlan(live);
        plan.bringIntoForce(wanted);
        plan.takeOutOfForce();
        return plan.writes;
    }

    private void bringIntoForce(List<RuleSlot> wanted) {
        List<Item> ours =
                items.stream().filter(item -> item.slot.owner() == Owner.OURS).toList();
        int[] partners =
                Alignment.of(wanted, ours.stream().map(item -> item.slot).toList(), (i, j) -> 0);
        for (int i = 0; i < wanted.size(); i++) {
            if (partners[i] != Alignment.NONE) ours.get(partners[i]).wanted = wanted.get(i);
        }
        Item previous = null;
        for (int i = 0; i < wanted.size(); i++) {
            Item item = partners[i] == Alignment.NONE ? add(wanted.get(i), i, previous) : ours.get(partners[i]);
            if (wanted.get(i).enabled() && !item.slot.enabled()) turn(item, true);
            previous = item;
        }
    }

    private Item add(RuleSlot wanted, int index, @Nullable Item previous) {
        Item item = items.stream()
                .filter(left -> left.slot.owner() == Owner.UNPLACED
                        && !left.slot.enabled()
                        && left.slot.key().equals(wanted.key()))
                .findFirst()
                .orElseGet(() -> {
                    items.add(0, new Item(wanted.turned(false).ownedBy(Owner.UNPLACED)));
                    record(Kind.ADD, 0, index);
                    return items.get(0);
                });
        int from = items.indexOf(item);
        int to = placeAfter(previous);
        item.wanted = wanted;
        item.slot = item.slot.ownedBy(Owner.OURS);
        if (to != from && to != from + 1) {
            items.remove(from);
            items.add(to > from ? to - 1 : to, item);
            record(Kind.MOVE, from, to);
        }
        return item;
    }

    /** A new rule takes the place of an old one if it can, else stands beside one of ours, else goes last. */
    private int placeAfter(@Nullable Item previous) {
        int start = previous == null ? 0 : items.indexOf(previous) + 1;
        for (int at = start; at < items.size(); at++) {
            Item item = items.get(at);
            if (item.wanted != null) return previous == null ? at : start;
            if (item.slot.owner() == Owner.OURS && !item.isReplaced) {
                item.isReplaced = true;
                return at;
            }
        }
        return previous == null ? items.size() : start;
    }

    private void takeOutOfForce() {
        for (int at = items.size() - 1; at >= 0; at--) {
            Item item = items.get(at);
            if (item.wanted == null && item.slot.isOurs()) {
                items.remove(at);
                record(Kind.DELETE, at, 0);
            } else if (item.wanted != null && item.slot.enabled() && !item.wanted.enabled()) {
                turn(item, false);
            }
        }
    }

    private void turn(Item item, boolean on) {
        item.slot = item.slot.turned(on);
        record(on ? Kind.ENABLE : Kind.DISABLE, items.indexOf(item), 0);
    }

    private void record(Kind kind, int position, int argument) {
        writes.add(new Write(
                kind, position, argument, items.stream().map(item -> item.slot).toList()));
    }
}
