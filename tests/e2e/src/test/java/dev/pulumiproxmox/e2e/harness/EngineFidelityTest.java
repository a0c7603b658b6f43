package dev.pulumiproxmox.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Most tests trust the in-process engine, so it must take the same steps and store the same as the real CLI. */
@Tag("cli")
class EngineFidelityTest extends ClusterTest {
    private static final String PROGRAM =
            """
            template:
              type: proxmox:VirtualMachine
              properties:
                vmId: 9000
                template: true
                disks: {scsi0: {storage: local-lvm, size: 1G}}
            vm:
              type: proxmox:VirtualMachine
              properties:
                vmId: 100
                cloneFrom: {vmId: "${template.vmId}"}
                description: {"fn::secret": hidden}
                cpu: {cores: 2}
            """;

    @Test
    void oneHistoryGoesTheSameWayOnBoth() {
        List<Object> modelled = history(stack);
        List<Object> real = history(cli());

        assertThat(modelled).containsExactlyElementsOf(real);
    }

    private List<Object> history(Stack on) {
        List<Object> seen = new ArrayList<>();
        on.program(PROGRAM);
        simulator.faults().task("qmstart").fails("no memory");
        up(on, seen);
        seen.add(steps(on.refresh()));
        seen.add(stored(on));
        up(on, seen);

        pve.configure(100, "cores", 3);
        seen.add(steps(on.refresh()));
        on.set("vm.tags", List.of("web")).set("vm.disks.scsi0.size", 2);
        simulator.faults().on("PUT", ".*/resize").always().answer(400, "refused");
        up(on, seen);
        simulator.faults().clear();

        on.option("vm", "ignoreChanges", List.of("cpu.cores"));
        up(on, seen);
        on.option("vm", "replaceOnChanges", List.of("cloneFrom")).set("template.vmId", 9001);
        up(on, seen);
        // The old VM stays in state as a pending delete, through a rename of the stack and of a resource.
        on.remove("vm.vmId");
        simulator.faults().task("qmstart").fails("no memory");
        up(on, seen, "--replace=vm");
        on.renameStack("renamed").rename("template", "base");
        up(on, seen);
        seen.add(on.destroy().changes());
        return seen;
    }

    private static void up(Stack on, List<Object> seen, String... flags) {
        List<String> all = new ArrayList<>(List.of(flags));
        all.add("--skip-preview");
        Run run = on.run("up", all.toArray(String[]::new));
        seen.add(List.of(run.succeeded(), run.steps(), stored(on)));
    }

    /** A refresh runs in parallel, so its order means nothing. */
    private static List<Run.Step> steps(Run refresh) {
        return refresh.steps().stream()
                .sorted(Comparator.comparing(Run.Step::resource))
                .toList();
    }

    private static List<Object> stored(Stack on) {
        ResourceState vm = on.state("vm");
        return List.of(
                on.resources().stream().sorted().toList(),
                vm.inputs(),
                vm.initErrors().size(),
                on.isSecret("vm.description"));
    }
}
