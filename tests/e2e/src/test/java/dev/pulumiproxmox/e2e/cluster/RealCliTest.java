package dev.pulumiproxmox.e2e.cluster;

import static dev.pulumiproxmox.e2e.harness.Stack.secret;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Crashes and secrets under the real Pulumi CLI. */
@Tag("cli")
class RealCliTest extends PlainHttpClusterTest {
    @Test
    void afterKill9OnlyTheSameStackResumesTheVm() {
        pve.template(9000);
        CliStack cli = cli();
        cli.resource("vm", "VirtualMachine", "{" + CLONE + ", node: pve2, cloudInit: {user: ops}}");
        simulator.faults().task("qmclone").takes(Duration.ofSeconds(1));
        var blow = simulator
                .faults()
                .on("POST", ".+/clone")
                .after(() -> killPlugin(cli.directory().resolve("pid")));

        assertThat(cli.shell("echo $$ >pid; exec pulumi up --yes --skip-preview")
                        .exitCode())
                .isNotZero();

        assertThat(blow.fired()).isOne();
        Command.Result others = cli.shell(
                """
                export PULUMI_STACK=other
                pulumi stack init other
                pulumi up --yes --skip-preview
                mkdir ../elsewhere && sed 's/^name: e2e/name: elsewhere/' Pulumi.yaml >../elsewhere/Pulumi.yaml
                cd ../elsewhere
                export PULUMI_STACK=test
                pulumi stack init test
                pulumi up --yes --skip-preview
                """);
        assertThat(others.exitCode()).as(others.output()).isZero();
        assertThat(guests()).containsExactly(100, 101, 102);
        assertThat(pve.config(100).get("description")).startsWith("Pulumi is still building this VM");

        assertThat(cli.up("--skip-preview").infos()).contains("Resuming VM 100");

        assertThat(guestsByNode()).isEqualTo(Map.of("pve2", 3L));
        assertThat(pve.config(100)).doesNotContainKey("description");
        assertThat(cli.preview("--refresh").changes()).isEmpty();
    }

    @Test
    void ctrlCKeepsPartialStateThroughARefresh() {
        pve.template(9000);
        CliStack cli = cli();
        cli.resource("vm", "VirtualMachine", "{" + CLONE + ", agent: {enabled: true}, waitFor: ip}");
        simulator.faults().on("GET", ".+/agent/.+").after(cli::cancel);

        simulator.guests().vm(100).agentAfter(Duration.ofHours(1));

        assertThat(cli.failingUp("--skip-preview").errors()).contains("Cancelled while waiting");
        simulator.skip(Duration.ofHours(1));
        Run again = cli.up("--skip-preview", "--refresh");

        assertThat(again.changes()).contains("update vm");
        assertThat(cli.text("vm.ipv4Address")).startsWith("10.");
        assertThat(clones()).isOne();
    }

    @Test
    void noSecretShowsAnywhere() {
        pve.template(9000);
        String tokenSecret = simulator.apiToken().replaceFirst(".*=", "");
        List<String> secrets = List.of("builtin-pass-41", "seed-pass-42", "join-key-43", tokenSecret);
        CliStack cli = cli();
        cli.env("PROXMOX_VE_API_TOKEN", null)
                .config("apiToken", secret(simulator.apiToken()))
                .resource(
                        "builtin",
                        "VirtualMachine",
                        "{" + CLONE + ", cloudInit: {delivery: builtin, password: builtin-pass-41}}")
                .resource("vm", "VirtualMachine", "{" + CLONE + ", cloudInit: {user: ops, password: seed-pass-42}}")
                .set("vm.cloudInit.userData", secret("#cloud-config\nruncmd: [join join-key-43]\n"));
        simulator
                .faults()
                .on(request -> request.params().containsKey("cipassword"))
                .answer(400, "cannot take builtin-pass-41 from " + simulator.apiToken());

        Command.Result shown = cli.shell(
                """
                logged() { pulumi "$@" --yes --diff --event-log events.json -v=9 --logflow --logtostderr 2>&1 || true; cat events.json; }
                logged up --skip-preview
                pulumi stack export
                logged up --refresh
                pulumi stack export
                logged destroy --skip-preview
                """);

        assertThat(shown.output()).contains("cannot take [secret]");
        assertThat(simulator.requests().matching("DELETE", ".+/qemu/\\d+")).hasSize(2);
        // At this level Pulumi's YAML host logs each value that it passes on, before the provider has any say.
        assertThat(shown.output()
                        .lines()
                        .filter(line -> secrets.stream().anyMatch(line::contains))
                        .filter(line -> !line.contains("arshaling property for RPC[]")))
                .isEmpty();
        assertThat(simulator.tasks().toString()).doesNotContain(secrets);
    }

    /** The plugin is the one Java process below the CLI that this test started. */
    private static void killPlugin(Path pidFile) {
        try {
            List<ProcessHandle> plugins = ProcessHandle.of(
                            Long.parseLong(Files.readString(pidFile).strip()))
                    .orElseThrow()
                    .descendants()
                    .filter(process -> process.info().command().orElse("").endsWith("/java"))
                    .toList();
            plugins.forEach(ProcessHandle::destroyForcibly);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
