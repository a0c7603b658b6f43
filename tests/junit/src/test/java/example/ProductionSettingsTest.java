package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.pulumi.automation.ConfigValue;
import com.pulumi.proxmox.Provider;
import com.pulumi.proxmox.ProviderArgs;
import com.pulumi.proxmox.VirtualMachine;
import com.pulumi.proxmox.VirtualMachineArgs;
import com.pulumi.resources.CustomResourceOptions;
import dev.pulumiproxmox.simulator.junit.SimulatorExtension;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** JUnitExampleTest runs this inside examples/junit, with the variables of a production cluster set. */
class ProductionSettingsTest {
    @RegisterExtension
    final SimulatorExtension proxmox = new SimulatorExtension();

    @Test
    void neitherTheConfigurationNorAProviderOfTheProgramLeadsToProduction() throws Exception {
        String endpoint = System.getenv("PROXMOX_VE_ENDPOINT");
        String token = System.getenv("PROXMOX_VE_API_TOKEN");
        var stack = proxmox.rootStack(ctx -> {
            var production = new Provider(
                    "production",
                    ProviderArgs.builder()
                            .endpoint(endpoint)
                            .apiToken(token)
                            .insecure(true)
                            .build());
            var options = CustomResourceOptions.builder().provider(production).build();
            var declared = new VirtualMachine(
                    "declared", VirtualMachineArgs.builder().vmId(100).build(), options);
            // Only root@pam may set args.
            var configured = new VirtualMachine(
                    "configured",
                    VirtualMachineArgs.builder().vmId(101).args("-S").build());
            ctx.export("declared", declared.vmId()).export("configured", configured.vmId());
        });
        stack.setAllConfig(Map.of(
                "proxmox:endpoint", new ConfigValue(endpoint), "proxmox:apiToken", new ConfigValue(token, true)));

        stack.up();

        assertEquals(
                Map.of(100, "", 101, "-S"),
                proxmox.simulator().inventory().vms().stream().collect(Collectors.toMap(vm -> vm.id(), vm -> vm.config()
                        .getOrDefault("args", ""))));
    }
}
