package dev.pulumiproxmox.e2e.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Pve;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.simulator.ApiClient;
import dev.pulumiproxmox.simulator.Simulator;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What the Kubernetes example must do, on either engine. */
final class KubernetesExample {
    static final Path FOLDER = Project.ROOT.resolve("examples/kubernetes");

    private KubernetesExample() {}

    static void assertGoesUpSettlesAndLeavesNothing(Stack stack, Simulator simulator) {
        var pve = new Pve(simulator.admin());
        List<String> before = objects(pve);

        assertThat(stack.preview().warnings()).isEmpty();
        assertThat(stack.up("--skip-preview").warnings()).isEmpty();

        List<Integer> ids = Stream.of("kube1", "kube2", "kube3")
                .map(vm -> stack.number(vm + ".vmId"))
                .sorted()
                .toList();
        assertThat(ids.stream().map(pve::node)).doesNotHaveDuplicates();
        assertThat(ids).allSatisfy(id -> {
            assertThat(pve.status(id)).isEqualTo("running");
            assertThat(pve.config(id).get("net0")).contains("firewall=1");
            assertThat(pve.get(pve.path(id) + "/firewall/rules").findValuesAsText("action"))
                    .containsExactly("kubernetes");
        });
        assertThat(pve.get("/cluster/ha/rules/kubernetes-apart")
                        .path("resources")
                        .asText())
                .isEqualTo("vm:%d,vm:%d,vm:%d".formatted(ids.toArray()));
        assertThat(pve.get("/cluster/backup").findValuesAsText("pool")).containsExactly("kubernetes");
        assertThat(stack.outputs().path("addresses")).hasSize(3);

        ApiClient driver = simulator.client(stack.outputs().path("driverToken").asText());
        assertThat(new Pve(driver).vmIds()).as("the VMs that the driver sees").isEqualTo(ids);
        driver.put(pve.path(ids.get(0)) + "/config", "scsi1", "shared:1");

        stack.assertSettled();
        stack.destroy();
        assertThat(objects(pve)).isEqualTo(before);
    }

    private static List<String> objects(Pve pve) {
        return Stream.of(
                        "/pools",
                        "/access/users",
                        "/access/roles",
                        "/access/acl",
                        "/cluster/firewall/groups",
                        "/cluster/ha/resources",
                        "/cluster/ha/rules",
                        "/cluster/backup",
                        "/cluster/resources?type=vm")
                .map(path -> pve.get(path).toString())
                .toList();
    }
}
