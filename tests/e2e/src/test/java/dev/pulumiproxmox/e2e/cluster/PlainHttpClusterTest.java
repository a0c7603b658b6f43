package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A cluster without TLS, which starts faster, and shorthands for the tests of this package. */
abstract class PlainHttpClusterTest extends ClusterTest {
    static final String CLONE = "cloneFrom: {vmId: 9000}";

    @Override
    protected SimulatorBuilder cluster() {
        return super.cluster().withoutTls();
    }

    /** Declares the resource {@code vm}, from the entries of a YAML flow map. */
    final Stack vm(String... properties) {
        return stack.resource("vm", "VirtualMachine", "{" + String.join(", ", properties) + "}");
    }

    static Stack batch(Stack target, String prefix, int count, String properties) {
        IntStream.range(0, count).forEach(i -> target.resource(prefix + i, "VirtualMachine", "{" + properties + "}"));
        return target;
    }

    /** The ids below the templates'. */
    final List<Integer> guests() {
        return pve.vmIds().stream().filter(id -> id < 9000).toList();
    }

    final Map<String, Long> guestsByNode() {
        return guests().stream().collect(Collectors.groupingBy(pve::node, Collectors.counting()));
    }

    final List<String> seeds() {
        return allVolumes().stream().filter(volume -> volume.contains("-seed-")).toList();
    }

    final int clones() {
        return simulator.requests().matching("POST", ".+/clone").size();
    }

    /** Both a preview and a run without one fail with these words, and write nothing. */
    final void assertRefused(String... words) {
        simulator.requests().clear();
        assertThat(stack.failingPreview().errors()).contains(words);
        assertThat(stack.failingUp("--skip-preview").errors()).contains(words);
        assertThat(simulator.requests().writes()).isEmpty();
    }

    final void useToken(String name, String... pathsAndRoles) {
        stack.env("PROXMOX_VE_API_TOKEN", simulator.token(name, pathsAndRoles));
    }
}
