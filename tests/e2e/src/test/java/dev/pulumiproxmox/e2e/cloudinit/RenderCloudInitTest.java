package dev.pulumiproxmox.e2e.cloudinit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.CliStack;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RenderCloudInitTest extends SeedTest {
    @Test
    void needsNoClusterAndGivesWhatAVmGets() {
        String content =
                "hostname: web, instanceId: a, user: ops, password: pw, userData: '#!/bin/sh', vendorData: '#cloud-config',"
                        + " dnsServers: [192.0.2.53], networks: {net0: {ipv4: 192.0.2.10/24, mac: '02:00:00:00:00:01'}}";
        withoutClusterEnvironment(stack);
        JsonNode rendered = stack.invoke("renderCloudInit", "{" + content + "}");
        assertThat(simulator.requests().all()).isEmpty();

        clusterEnvironment().forEach(stack::env);
        pve.template(9000);
        cloneWith(content).set("vm.networks.net0.mac", "02:00:00:00:00:01").up();
        assertThat(files(VM))
                .isEqualTo(Map.of(
                        "user-data", rendered.path("userData").asText(),
                        "meta-data", rendered.path("metaData").asText(),
                        "network-config", rendered.path("networkData").asText(),
                        "vendor-data", rendered.path("vendorData").asText()));
    }

    @Test
    @Tag("cli")
    void whatIsMadeFromASecretIsSecretAndErrorsComeAtOnce() {
        CliStack cli = cli();
        withoutClusterEnvironment(cli);
        String program =
                """
                variables:
                  seed:
                    fn::invoke:
                      function: proxmox:renderCloudInit
                      arguments: %s
                outputs:
                  userData: ${seed.userData}
                """;
        cli.program(program.formatted("{userData: {fn::secret: \"#!/bin/sh\\necho hunter2\"}}"))
                .up("--skip-preview");
        assertThat(cli.printed() + cli.storedState()).doesNotContain("hunter2");
        assertThat(cli.outputs().path("userData").asText()).isEqualTo("#!/bin/sh\necho hunter2");

        cli.program(program.formatted("{password: hunter2}")).up("--skip-preview");
        assertThat(cli.printed() + cli.storedState()).doesNotContain("$6$");

        cli.program(program.formatted("{hostname: a_b, userData: 'packages: []'}"))
                .failingPreview();
        assertThat(cli.printed())
                .contains("hostname: it is not a valid host name", "userData: it has no #cloud-config header");
    }
}
