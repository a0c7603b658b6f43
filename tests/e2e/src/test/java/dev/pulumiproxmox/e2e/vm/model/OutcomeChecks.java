package dev.pulumiproxmox.e2e.vm.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.FormatMethod;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.e2e.vm.model.ObservedVm.Seed;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compares the outcome of an {@code up} with what the oracle expects.
 *
 * @param unseen the keys that were changed by hand and not refreshed, which may therefore stay as they were
 */
record OutcomeChecks(Program program, Program last, Oracle oracle, Set<String> unseen, ObservedVm after) {
    /** Among the unseen keys, these stand for the seeds, and for what is pending. */
    static final String SEEDS = "(seeds)";

    static final String PENDING = "(pending)";

    @FormatMethod
    static void require(boolean holds, String fault, Object... details) {
        if (!holds) {
            throw new AssertionError(String.format(fault, details));
        }
    }

    /** @param origin the VM, or its source; null if there is neither */
    static void ofRefusal(Run run, List<LoggedRequest> writes, Oracle oracle, ObservedVm origin, Program program) {
        require(writes.isEmpty(), "the run failed after a write: %s", run.errors());
        boolean local = origin != null && origin.config.values().stream().anyMatch(text -> text.startsWith("local"));
        oracle.refusals.may(
                local && !program.at("cloneFrom.full").asBoolean(true) && program.has("node"), "linked clone");
        oracle.refusals.may(local && origin.id == SequenceCluster.TEMPLATE && program.has("node"), "cannot reach");
        run.errors().lines().forEach(error -> require(oracle.refusals.explain(error), "a needless refusal: %s", error));
    }

    void ofCreate(List<Seed> inherited) {
        requireNoRefusalDue();
        requireExpected(new FlatConfig());
        requireSeed(inherited, false);
        require(!program.has("vmId") || program.at("vmId").asInt() == after.id, "the VM has another id");
    }

    void ofUpdate(ObservedVm before, Run run, List<LoggedRequest> writes) {
        require(after.id == before.id && Set.of("same", "update").contains(run.op("vm")), "the VM was replaced");
        require(after.data.containsAll(before.data), "a volume was lost");
        // Without a refresh, a change by hand is met only by a run that has an update to make.
        if (unseen.isEmpty() || run.op("vm").equals("update")) {
            requireNoRefusalDue();
        }
        requireExpected(before.places);
        if (!unseen.contains(SEEDS)) {
            requireSeed(before.seeds, run.warnings().contains("its old seed disk stays"));
        }
        if (!program.at("rebootOnChange").asBoolean()) {
            require(
                    before.places.isOn("started") != after.places.isOn("started")
                            || writes.stream().noneMatch(write -> write.path().contains("/status/")),
                    "the VM was restarted");
        } else if (unseen.isEmpty()) {
            program.declaredValues()
                    .keySet()
                    .forEach(setting -> require(
                            program.ignores(setting.path()) || setting.isOfSeed() || !after.isPending(setting),
                            "%s is pending despite rebootOnChange",
                            setting));
        }
    }

    private void requireNoRefusalDue() {
        require(oracle.refusals.required.isEmpty(), "it was not refused: %s", oracle.refusals.required);
    }

    private void requireExpected(FlatConfig before) {
        FlatConfig actual = after.places.copy();
        // Whether a seed stands in the boot order is judged with the seed.
        actual.set(
                "boot.order",
                String.join(
                        ";",
                        actual.bootOrder().stream()
                                .filter(slot -> !actual.get(slot).isEmpty())
                                .toList()));
        FlatConfig expected = oracle.expected.copy();
        expected.set(
                "boot.order",
                String.join(
                        ";",
                        expected.bootOrder().stream()
                                .filter(slot -> slot.equals(FlatConfig.ANY)
                                        || !expected.get(slot).isEmpty())
                                .toList()));
        Map<String, String> unmet = expected.unmetBy(actual);
        unmet.keySet()
                .removeIf(place ->
                        (unseen.contains(FlatConfig.keyOf(place)) || (!unseen.isEmpty() && place.equals("boot.order")))
                                && before.get(place).equals(after.places.get(place)));
        // Proxmox cannot grow or move a volume that waits for a reboot.
        unmet.keySet()
                .removeIf(place -> place.matches(".*\\.(storage|mebibytes)")
                        && (unseen.contains(PENDING)
                                || (after.isPending(FlatConfig.keyOf(place))
                                        && !program.at("rebootOnChange").asBoolean())));
        require(unmet.isEmpty(), "the VM has %s", unmet);
    }

    /** @param leftOver whether the run said that protection keeps an old seed as an unused disk */
    private void requireSeed(List<Seed> all, boolean leftOver) {
        List<Seed> before = all.stream().filter(seed -> !seed.isUnused()).toList();
        List<Seed> seeds = after.seeds.stream()
                .filter(seed ->
                        !seed.isUnused() || !(all.contains(seed) || (leftOver && after.places.isOn("protection"))))
                .toList();
        if (!program.wants("cloudInit")) {
            boolean withdrawn = last.has("cloudInit") && !program.ignores("cloudInit");
            List<String> stay = before.stream()
                    .filter(seed -> !withdrawn
                            && !program.removals().contains(seed.slot())
                            && oracle.expected.get(seed.slot()).isEmpty())
                    .map(Seed::slot)
                    .toList();
            require(
                    seeds.stream().map(Seed::slot).toList().equals(stay),
                    "the seeds are %s, not those in %s",
                    seeds,
                    stay);
            return;
        }
        require(seeds.size() == 1, "the seeds are %s", seeds);
        Seed seed = seeds.get(0);
        String storage = program.at("cloudInit.storage").asText(seed.storage());
        String delivery = program.at("cloudInit.delivery").asText(defaultDelivery(before, seed));
        String slot = program.at("cloudInit.slot").asText(seed.slot());
        require(seed.equals(new Seed(slot, delivery, storage, seed.content())), "the seed is %s", seed);
        String words = program.has("cloudInit.fileId") ? "own user-data" : program.text("cloudInit.user");
        require(delivery.equals("builtin") || seed.content().contains(words), "the seed lacks '%s'", words);
        require(
                delivery.equals("builtin")
                        || program.has("bootOrder")
                        || program.ignores("bootOrder")
                        || oracle.expected.bootOrder().contains(slot)
                        || before.stream().anyMatch(old -> old.slot().equals(slot))
                        || !after.places.bootOrder().contains(slot),
                "the seed joined the boot order");
    }

    private String defaultDelivery(List<Seed> before, Seed seed) {
        if (program.has("cloudInit.fileId")) {
            return "cdrom";
        }
        boolean hadDisk = before.stream()
                .anyMatch(old -> old.delivery().equals("disk") && old.storage().equals(seed.storage()));
        if (program.has("cloudInit.storage")) {
            boolean keepsDisk = hadDisk && !last.has("cloudInit.delivery");
            return keepsDisk || seed.storage().equals("local-lvm") ? "disk" : "cdrom";
        }
        // A VM keeps the kind that it was given, also where an administrator or a killed run has taken that seed off.
        boolean hadOwn = (last.has("cloudInit")
                        && !last.has("cloudInit.fileId")
                        && !last.text("cloudInit.delivery").equals("builtin"))
                || before.stream().anyMatch(old -> old.content().contains("instance-id"));
        if (hadOwn && !seed.delivery().equals("builtin")) {
            return seed.delivery();
        }
        return program.has("cloudInit.slot") || after.places.get("ostype").startsWith("w") ? "cdrom" : "disk";
    }

    /** Whatever a preview claims to know of the outputs must come true. */
    static void ofForecast(JsonNode forecast, JsonNode outputs, String path) {
        if (forecast.isObject() && outputs.isObject()) {
            forecast.forEachEntry((name, value) -> {
                if (!name.startsWith("__")) {
                    ofForecast(value, outputs.path(name), path + "/" + name);
                }
            });
        } else {
            require(
                    forecast.equals(outputs) || forecast.toString().contains(Values.UNKNOWN.asText()),
                    "the preview gave %s as %s, but it is %s",
                    path,
                    forecast,
                    outputs);
        }
    }
}
