package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The datacenter's settings for tags and ids. */
class DatacenterOptionsTest extends PlainHttpClusterTest {
    @Test
    void tagsKeepTheirCaseWhereItCounts() {
        pve.put("/cluster/options", "tag-style", "case-sensitive=1");
        useToken("narrow", "/vms", "PVEVMAdmin");

        vm("tags: [Prod, prod, web]").up();
        assertThat(pve.config(100)).containsEntry("tags", "Prod;prod;web");
        assertThat(stack.output("vm.tags")).isEqualTo(List.of("Prod", "prod", "web"));
        stack.assertSettled();

        assertThat(stack.set("vm.tags", List.of("Web")).up().diff("vm")).containsOnlyKeys("tags");
        assertThat(stack.invoke("getVirtualMachines", "tags: [web]").findValue("tags"))
                .isEqualTo(Values.yaml("[Web]"));

        pve.configure(100, "tags", "web");
        stack.up("--refresh");
        assertThat(pve.config(100)).containsEntry("tags", "Web");
    }

    @Test
    void theCaseOfATagIsNoChangeElsewhere() {
        vm("tags: [web]").up();

        assertThat(stack.set("vm.tags", List.of("WEB")).preview().changes()).isEmpty();
    }

    @Test
    void aTagThatIsKeptForAdministratorsIsRefusedInThePreview() {
        pve.put(
                "/cluster/options",
                "registered-tags",
                "backup",
                "user-tag-access",
                "user-allow=list,user-allow-list=web");
        useToken("narrow", "/", "PVEAuditor", "/vms", "PVEVMAdmin");

        assertThat(vm("tags: [web, backup, db]").failingPreview().errors()).contains("add or remove backup, db.");

        vm("tags: [Web]").up();
        assertThat(pve.config(100)).containsEntry("tags", "web");
    }

    @ParameterizedTest(name = "range visible: {0}")
    @ValueSource(booleans = {true, false})
    void parallelCreatesStayWithinTheRangeOfIds(boolean visible) {
        pve.put("/cluster/options", "next-id", "lower=200,upper=204");
        pve.vm(201);
        if (!visible) {
            useToken("narrow", "/vms", "PVEVMAdmin");
        }

        Run run = batch(stack, "web", 6, "started: false").failingUp("--skip-preview");

        assertThat(run.errors()).contains("range", "204");
        assertThat(guests()).containsExactly(200, 201, 202, 203);
    }

    @Test
    void aPreviewCountsTheFreeIds() {
        pve.put("/cluster/options", "next-id", "lower=200,upper=202");

        batch(stack, "web", 2, "").preview();

        assertThat(batch(stack, "web", 3, "").failingPreview().errors()).contains("has no free id left");
    }
}
