package dev.pulumiproxmox.e2e.lives;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** One thing that happens in a life. The seed makes its choices, so shrinking can drop the moves around it. */
record Move(Kind kind, int seed) {
    enum Kind {
        /** The moves that follow go to the other stack. */
        SWITCH,
        ADD,
        EDIT,
        BY_HAND,
        UP
    }

    /** Three to six rounds, each of a few edits, perhaps a change by hand, and an {@code up}. */
    static List<Move> ofLife(long number) {
        var random = new SplittableRandom(number);
        List<Kind> kinds = new ArrayList<>(Collections.nCopies(random.nextInt(2, 5), Kind.ADD));
        for (int round = 0, rounds = random.nextInt(3, 7); round < rounds; round++) {
            if (round > 0 && random.nextInt(4) == 0) {
                kinds.add(Kind.SWITCH);
            }
            kinds.addAll(Collections.nCopies(random.nextInt(5) / 4, Kind.ADD));
            kinds.addAll(Collections.nCopies(random.nextInt(1, 4), Kind.EDIT));
            kinds.addAll(Collections.nCopies(round == 0 ? 0 : random.nextInt(5) / 2, Kind.BY_HAND));
            kinds.add(Kind.UP);
        }
        return kinds.stream().map(kind -> new Move(kind, random.nextInt())).toList();
    }
}
