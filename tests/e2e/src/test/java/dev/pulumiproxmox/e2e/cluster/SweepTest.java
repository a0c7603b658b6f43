package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.cluster.SweepCase.Fault;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Breaks each job at every request in turn. The run after must leave the cluster as a run with no fault does. */
@Tag("long")
class SweepTest {
    /** A case spends most of its time in the pauses between retries. */
    private static final int CASES_AT_ONCE = 8;

    private record Case(int nth, LoggedRequest request, Fault fault, boolean refresh) {
        @Override
        public String toString() {
            return "%s at request %d (%s %s)%s"
                    .formatted(fault, nth, request.method(), request.path(), refresh ? ", then a refresh" : "");
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "CONTAINER.*")
    void theNextRunFinishesTheJob(Job job) {
        sweep(job);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "CONTAINER.*")
    void theNextRunFinishesAContainersJob(Job job) {
        sweep(job);
    }

    private static void sweep(Job job) {
        List<LoggedRequest> requests;
        List<String> expected;
        try (var run = new SweepCase(job)) {
            requests = run.runWithoutFault();
            expected = run.outcome();
            run.runAgain(false);
        }
        assertThat(expected)
                .filteredOn(fact -> fact.startsWith("100 is running"))
                .hasSize(job.leavesGuestRunning() ? 1 : 0);

        List<Case> cases = cases(requests);
        ExecutorService threads = Executors.newFixedThreadPool(CASES_AT_ONCE);
        List<CompletableFuture<Optional<String>>> results = cases.stream()
                .map(each -> CompletableFuture.supplyAsync(() -> failureOf(job, each, expected), threads))
                .toList();
        threads.shutdown();
        List<String> failures =
                results.stream().flatMap(result -> result.join().stream()).toList();
        System.out.printf("sweep: %s, %d requests, %d cases%n", job, requests.size(), cases.size());

        assertThat(failures).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"CLONE", "FROM_IMAGE", "CONTAINER_FROM_FILE", "CONTAINER_CLONE", "CONTAINER_TEMPLATE"})
    void aGuestThatWasFinishedButNotSavedIsResumed(Job job) {
        try (var withoutFault = new SweepCase(job);
                var killed = new SweepCase(job)) {
            withoutFault.runWithoutFault();
            killed.killBeforeSaving();
            killed.runAgain(false);

            assertThat(killed.outcome()).isEqualTo(withoutFault.outcome());
        }
    }

    /** A write that ends the run is tried with and without a refresh after it. The other cases take turns. */
    private static List<Case> cases(List<LoggedRequest> requests) {
        List<Case> cases = new ArrayList<>();
        for (int nth = 1; nth <= requests.size(); nth++) {
            LoggedRequest request = requests.get(nth - 1);
            for (Fault fault : Fault.values()) {
                if (request.isWrite() && fault != Fault.LOST_REPLY) {
                    cases.add(new Case(nth, request, fault, false));
                    cases.add(new Case(nth, request, fault, true));
                } else if (fault != Fault.ERROR_AFTER) {
                    cases.add(new Case(
                            nth, request, fault, (nth + List.of(Fault.values()).indexOf(fault)) % 2 == 0));
                }
            }
        }
        return cases;
    }

    private static Optional<String> failureOf(Job job, Case each, List<String> expected) {
        try (var run = new SweepCase(job)) {
            run.runWithFault(each.nth(), each.fault());
            run.runAgain(each.refresh());
            List<String> extra = new ArrayList<>(run.outcome());
            List<String> missing = new ArrayList<>(expected);
            missing.removeIf(extra::remove);
            return extra.isEmpty() && missing.isEmpty()
                    ? Optional.empty()
                    : Optional.of("%n%s: extra %s, missing %s".formatted(each, extra, missing));
        } catch (AssertionError | RuntimeException failure) {
            return Optional.of("%n%s: %s".formatted(each, failure.toString().replaceAll("\\s+", " ")));
        }
    }
}
