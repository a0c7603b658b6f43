package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.pulumi.automation.PreviewOptions;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.junit.SimulatorExtension;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AppTest {
    @RegisterExtension
    final SimulatorExtension proxmox =
            new SimulatorExtension(Simulator.builder().cluster(Path.of("cluster.yaml")));

    @Test
    void theServerRunsAndTheNextPreviewIsEmpty() throws Exception {
        var stack = proxmox.stack(App::stack);

        int vmId = Integer.parseInt(stack.up().outputs().get("vmId").value().toString());

        var api = proxmox.simulator().admin();
        var status = api.get(api.vmPath(vmId) + "/status/current");
        assertEquals("running", status.path("status").asText());
        assertEquals(2, status.path("cpus").asInt());
        stack.preview(PreviewOptions.builder().expectNoChanges(true).build());
    }
}
