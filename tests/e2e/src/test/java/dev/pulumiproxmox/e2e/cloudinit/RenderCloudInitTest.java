package dev.pulumiproxmox.e2e.cloudinit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.CliStack;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.SimulatorBuilder;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import dev.pulumiproxmox.simulator.guest.NetworkInterface;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
class RenderCloudInitTest extends SeedTest {
    @Test
    void needsNoClusterAndGivesWhatAVmGets() {
        String content = "hostname: web, instanceId: a, user: ops, password: pw, userData: '#!/bin/sh', vendorData: '#cloud-config',"
                + " dnsServers: [192.0.2.53], networks: {net0: {ipv4: 192.0.2.10/24, mac: '02:00:00:00:00:01'}}";
        clusterEnvironment().keySet().forEach(name -> stack.env(name, null));
        JsonNode rendered = stack.invoke("renderCloudInit", "{" + content + "}");
        assertThat(simulator.requests().all()).isEmpty();

        clusterEnvironment().forEach(stack::env);
        pve.template(9000);
        cloneWith(content).set("vm.networks.net0.mac", "02:00:00:00:00:01").up();
        assertThat(files(VM)).isEqualTo(Map.of(
                "user-data", rendered.path("userData").asText(),
                "meta-data", rendered.path("metaData").asText(),
                "network-config", rendered.path("networkData").asText(),
                "vendor-data", rendered.path("vendorData").asText()));
    }

    @Test
    @Tag("cli")
    void whatIsMadeFromASecretIsSecretAndErrorsComeAtOnce() {
        CliStack cli = cli();
        clusterEnvironment().keySet().forEach(name -> cli.env(name, null));
        String program = """
                variables:
                  seed:
                    fn::invoke:
                      function: proxmox:renderCloudInit
                      arguments: %s
                outputs:
                  userData: ${seed.userData}
                """;
        cli.program(program.formatted("{userData: {fn::secret: \"#!/bin/sh\\necho hunter2\"}}")).up("--skip-preview");
        assertThat(cli.printed() + cli.storedState()).doesNotContain("hunter2");
        assertThat(cli.outputs().path("userData").asText()).isEqualTo("#!/bin/sh\necho hunter2");

        cli.program(program.formatted("{password: hunter2}")).up("--skip-preview");
        assertThat(cli.printed() + cli.storedState()).doesNotContain("$6$");

        cli.program(program.formatted("{hostname: a_b, userData: 'packages: []'}")).failingPreview();
        assertThat(cli.printed()).contains("hostname: it is not a valid host name", "userData: it has no #cloud-config header");
    }
}
