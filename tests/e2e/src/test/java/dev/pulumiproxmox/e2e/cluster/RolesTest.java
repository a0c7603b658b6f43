package dev.pulumiproxmox.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.simulator.core.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each job of the table in docs/privileges.md with the privileges that it gives, and then with each one less. */
class RolesTest extends PlainHttpClusterTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| *([^|]*?) *\\| `(/[^`]*)` \\| (.+) \\|$");
    private static final Pattern PRIVILEGE = Pattern.compile("`([\\w.]+)`(?: \\(Proxmox (\\d)\\))?");
    private static final String BASE_JOB = "clone and run";

    private record Grant(String path, String privilege) {}

    static Stream<Arguments> jobs() throws IOException {
        List<Arguments> jobs = new ArrayList<>();
        for (Release release : Release.values()) {
            Map<String, List<Grant>> table = table(release);
            assertThat(table).hasSize(8);
            table.forEach((job, own) ->
                    jobs.add(arguments(job, release, own, job.startsWith("+") ? table.get(BASE_JOB) : List.of())));
        }
        return jobs.stream();
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("jobs")
    void theRoleIsEnoughAndHasNothingToSpare(String job, Release release, List<Grant> own, List<Grant> inherited) {
        List<Grant> all = Stream.concat(inherited.stream(), own.stream()).toList();
        run(job, release, all);

        for (Grant spared : own) {
            List<Grant> fewer =
                    all.stream().filter(grant -> !grant.equals(spared)).toList();
            assertThat(catchThrowable(() -> run(job, release, fewer)))
                    .as("without %s", spared)
                    .isInstanceOf(AssertionError.class);
        }
    }

    private void run(String job, Release release, List<Grant> grants) {
        useCluster(cluster().release(release));
        pve.post("/pools", "poolid", "lab");
        pve.template(9000);
        List<String> volumes = allVolumes();
        logInWith(grants);
        String clone = CLONE + ", node: pve1, cpu: {cores: 2}, memory: {sizeMb: 4096}, disks: {scsi0: {size: 20G}}";
        switch (job) {
            case "import and refresh" -> {
                assertThat(stack.importResource("vm", "VirtualMachine", "9000").errors())
                        .isEmpty();
                stack.assertSettled();
                return;
            }
            case BASE_JOB -> vm(clone).up();
            case "+ a seed" -> {
                vm(clone, "cloudInit: {user: ops, delivery: cdrom}").up();
                stack.set("vm.cloudInit.user", "dev")
                        .set("vm.cloudInit.delivery", "disk")
                        .set("vm.cloudInit.storage", "local-lvm")
                        .up();
            }
            case "+ a builtin seed" -> {
                vm(clone, "cloudInit: {user: ops, delivery: builtin}").up();
                stack.set("vm.cloudInit.user", "dev").up();
            }
            case "+ wait for an address" ->
                vm(clone, "agent: {enabled: true}, waitFor: ip").up();
            case "+ migrate" -> {
                vm(clone).up();
                stack.set("vm.node", "pve2").up();
            }
            case "clone and run in one pool" -> vm(clone, "pool: lab").up();
            case "build a template from an image" ->
                vm(
                                "template: true, disks: {scsi0: {storage: local-lvm, fileId: '${image.fileId}'}}",
                                "networks: {net0: {bridge: vmbr0}}")
                        .resource("image", "Image", "url: " + imageUrl("base.qcow2"))
                        .up();
            default -> throw new IllegalArgumentException("No test for the job " + job);
        }
        stack.assertSettled();
        stack.destroy();
        assertThat(allVolumes()).isEqualTo(volumes);
    }

    private void logInWith(List<Grant> grants) {
        List<String> pathsAndRoles = new ArrayList<>();
        grants.stream()
                .collect(Collectors.groupingBy(
                        Grant::path, Collectors.mapping(Grant::privilege, Collectors.joining(","))))
                .forEach((path, privileges) -> {
                    String role = "Role" + pathsAndRoles.size();
                    simulator.pveum("pveum role add " + role + " --privs " + privileges);
                    pathsAndRoles.addAll(List.of(path, role));
                });
        useToken("job", pathsAndRoles.toArray(String[]::new));
    }

    private static Map<String, List<Grant>> table(Release release) throws IOException {
        Map<String, List<Grant>> table = new LinkedHashMap<>();
        String job = "";
        for (var row : ROW.matcher(Files.readString(Project.ROOT.resolve("docs/privileges.md")))
                .results()
                .toList()) {
            job = row.group(1).isEmpty() ? job : row.group(1);
            List<Grant> grants = table.computeIfAbsent(job, first -> new ArrayList<>());
            PRIVILEGE
                    .matcher(row.group(3))
                    .results()
                    .filter(cell -> cell.group(2) == null || release.name().endsWith(cell.group(2)))
                    .forEach(cell -> grants.add(new Grant(row.group(2), cell.group(1))));
        }
        return table;
    }
}
