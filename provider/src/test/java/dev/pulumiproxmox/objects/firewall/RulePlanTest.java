package dev.pulumiproxmox.objects.firewall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.objects.firewall.RuleSlot.Owner;
import dev.pulumiproxmox.settings.Spellings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, a rule is a letter: ours in lower case, a stranger's in upper case, and disabled with a minus. */
class RulePlanTest {
    private static final int KINDS_OF_RULE = 6;
    private static final int PACKETS = 16;

    @ParameterizedTest(name = "[{0}] to [{1}]")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            X Y       | a b     | X Y a b     | 6
            ''        | a       | a           | 2
            a b       | a b     | a b         | 0
            X b c     | a b c   | X a b c     | 3
            a X b     | c b     | c X b       | 3
            a X b     | a c     | a X c       | 4
            a b X     | a b c   | a b c X     | 3
            X a Y b Z | ''      | X Y Z       | 2
            A         | a       | A a         | 3
            a b       | a b-    | a b-        | 1
            a- b      | a b     | a b         | 1
            a b c     | c a b   | c a b       | 3
            """)
    void putsRulesInTheirPlace(String live, String wanted, String expected, int writes) {
        List<RulePlan.Write> plan = RulePlan.of(slots(live), slots(wanted));

        assertThat(plan.isEmpty() ? slots(live) : plan.get(plan.size() - 1).after())
                .isEqualTo(slots(expected));
        assertThat(plan).hasSize(writes);
    }

    @ParameterizedTest(name = "[{0}] is now [{1}]")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            A a     | A A     | A a
            A a     | A       | A
            A b a   | B A     | b a
            a       | A B A   | A B a
            a b X   | B X A   | b X a
            a       | A-      | a-
            """)
    void findsOurRulesAgain(String known, String live, String expected) {
        assertThat(RuleOwners.find(slots(known), slots(live), List.of())).isEqualTo(slots(expected));
    }

    @Test
    void leavesAnEqualRuleToTheResourceThatDeclaresItsNeighbour() {
        List<RuleSlot> found = RuleOwners.find(slots("a"), slots("A B A"), List.of(List.of("b", "a")));

        assertThat(found).map(RuleSlot::isOurs).containsExactly(true, false, false);
    }

    /** Each rule accepts some packets and drops others, as a security group may. The list is played as Proxmox would. */
    @Test
    void afterEveryWriteEachPacketIsTreatedAsBeforeOrAsAfter() {
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            int[][] verdicts = new int[KINDS_OF_RULE][];
            Arrays.setAll(verdicts, rule -> random.ints(PACKETS, 0, 4).toArray());
            List<RuleSlot> start = randomList(random, Owner.STRANGER);
            List<RuleSlot> wanted = randomList(random, Owner.OURS);
            List<RulePlan.Write> plan = RulePlan.of(start, wanted);
            List<RuleSlot> end =
                    plan.isEmpty() ? start : plan.get(plan.size() - 1).after();
            List<RuleSlot> list = new ArrayList<>(start);
            boolean hasNewPolicy = false;
            for (RulePlan.Write write : plan) {
                hasNewPolicy |= write.removes();
                play(write, list, wanted);
                assertThat(RuleSlot.sameRules(list, write.after()))
                        .as("seed %d", seed)
                        .isTrue();
                assertThat(owned(list, false)).as("seed %d", seed).isEqualTo(owned(start, false));
                for (int packet = 0; packet < PACKETS; packet++) {
                    int verdict = verdict(list, verdicts, packet, hasNewPolicy ? 2 : 1);
                    if (verdict != verdict(start, verdicts, packet, 1)
                            && verdict != verdict(end, verdicts, packet, 2)) {
                        throw new AssertionError(
                                "seed %d: %s changes the fate of packet %d".formatted(seed, write, packet));
                    }
                }
                assertThat(RuleSlot.sameRules(finalOwn(write.after(), wanted), wanted))
                        .as("seed %d, resumed", seed)
                        .isTrue();
            }
            assertThat(RuleSlot.sameRules(owned(end, true), wanted))
                    .as("seed %d", seed)
                    .isTrue();
            assertThat(RulePlan.of(end, wanted)).as("seed %d", seed).isEmpty();
        }
    }

    private static List<RuleSlot> finalOwn(List<RuleSlot> live, List<RuleSlot> wanted) {
        List<RulePlan.Write> plan = RulePlan.of(live, wanted);
        return owned(plan.isEmpty() ? live : plan.get(plan.size() - 1).after(), true);
    }

    private static void play(RulePlan.Write write, List<RuleSlot> list, List<RuleSlot> wanted) {
        int at = write.position();
        switch (write.kind()) {
            case ADD -> list.add(0, new RuleSlot(wanted.get(write.argument()).key(), false, Owner.OURS));
            case MOVE -> list.add(write.argument() > at ? write.argument() - 1 : write.argument(), list.remove(at));
            case ENABLE, DISABLE ->
                list.set(
                        at,
                        new RuleSlot(
                                list.get(at).key(),
                                write.kind() == RulePlan.Kind.ENABLE,
                                list.get(at).owner()));
            case DELETE -> list.remove(at);
        }
    }

    /** 1 accepts and 2 drops. Any other number does not match. */
    private static int verdict(List<RuleSlot> list, int[][] verdicts, int packet, int policy) {
        return list.stream()
                .filter(RuleSlot::enabled)
                .mapToInt(slot -> verdicts[Integer.parseInt(slot.key())][packet])
                .filter(verdict -> verdict == 1 || verdict == 2)
                .findFirst()
                .orElse(policy);
    }

    private static List<RuleSlot> randomList(Random random, Owner ofSome) {
        return Stream.generate(() -> new RuleSlot(
                        String.valueOf(random.nextInt(KINDS_OF_RULE)),
                        random.nextInt(5) > 0,
                        random.nextInt(3) == 0 ? ofSome : Owner.OURS))
                .limit(random.nextInt(8))
                .toList();
    }

    private static List<RuleSlot> owned(List<RuleSlot> list, boolean ours) {
        return list.stream().filter(slot -> slot.isOurs() == ours).toList();
    }

    private static List<RuleSlot> slots(String letters) {
        return Spellings.words(letters).stream()
                .map(word -> new RuleSlot(
                        Spellings.lowerCase(word.substring(0, 1)),
                        !word.endsWith("-"),
                        Character.isLowerCase(word.charAt(0)) ? Owner.OURS : Owner.STRANGER))
                .toList();
    }
}
