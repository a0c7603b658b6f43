package dev.pulumiproxmox.e2e.vm.model;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.statistics.Statistics;

/**
 * Random templates, programs, edits and changes by hand, judged by an oracle that shares no code with the provider. The
 * system properties {@code lives.count} and {@code lives.seed} choose the sequences.
 */
@Tag("long")
class RandomLivesTest {
    /** A simulator keeps every task that it has run, and lists them ever more slowly. */
    private static final int LIVES_PER_LAB = 40;

    private static final int COUNT = Integer.getInteger("lives.count", 250);

    private SequenceCluster cluster = new SequenceCluster();
    private int lives;

    @Property(edgeCases = EdgeCasesMode.NONE)
    @AddLifecycleHook(CountAndSeed.class)
    void everyLifeKeepsTheRules(@ForAll("sequences") Sequence sequence) {
        // Lives in which little gets through would prove little.
        if (COUNT >= 100) {
            Statistics.label("up").coverage(share -> {
                share.check("refused").percentage(percent -> percent > 1 && percent < 15);
                share.check("created").percentage(percent -> percent > 15);
                share.check("updated").percentage(percent -> percent > 25);
            });
        }
        boolean clean = false;
        try {
            new SequenceRunner(cluster, outcome -> Statistics.label("up").collect(outcome)).play(sequence);
            clean = true;
        } finally {
            if (!clean || ++lives % LIVES_PER_LAB == 0) {
                cluster.close();
                cluster = new SequenceCluster();
            }
        }
    }

    @AfterProperty
    void closeLab() {
        cluster.close();
    }

    @Provide
    Arbitrary<Sequence> sequences() {
        // A move's number means nothing by its size, so only the lists shrink.
        Arbitrary<Integer> move = Arbitraries.randomValue(random -> random.nextInt());
        Arbitrary<Sequence.Step> step = Combinators.combine(several(move, 0, 2), several(move, 0, 5), move)
                .as(Sequence.Step::new);
        return Combinators.combine(move, several(move, 0, 6), several(step, 1, 4))
                .as(Sequence::new);
    }

    private static <T> Arbitrary<List<T>> several(Arbitrary<T> item, int least, int most) {
        return item.list().ofMinSize(least).ofMaxSize(most).withSizeDistribution(RandomDistribution.uniform());
    }

    static final class CountAndSeed implements AroundPropertyHook {
        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
            context.attributes().setTries(COUNT);
            context.attributes().setSeed(System.getProperty("lives.seed", "1"));
            return property.execute();
        }
    }
}
