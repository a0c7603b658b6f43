package dev.pulumiproxmox.protocol.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapGrowthTest {
    @ParameterizedTest
    @CsvSource({"10, '[90, 90, 90]'", "100, '[110, 210, 210]'", "400, [410]"})
    void collectsWhenTheHeapHasDoubledAndIsNotSmall(long liveMib, String collectedAtMib) {
        AtomicLong usedMib = new AtomicLong(liveMib);
        List<Long> collections = new ArrayList<>();
        HeapGrowth heap = new HeapGrowth(() -> usedMib.get() << 20, () -> collections.add(usedMib.getAndSet(liveMib)));

        for (int step = 0; step < 25; step++) {
            usedMib.addAndGet(10);
            heap.collectIfDoubled();
        }

        assertThat(collections).hasToString(collectedAtMib);
    }
}
