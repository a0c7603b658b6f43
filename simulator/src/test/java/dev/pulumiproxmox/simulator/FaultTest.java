package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Requests that go wrong on demand, and the log of them. */
class FaultTest extends SimulatorFixture {
    @Test
    void aLostReplyHasDoneItsWork() {
        simulator.faults().on("POST", QEMU).loseReply();

        assertThatThrownBy(() -> send("POST", QEMU, "vmid=100")).isInstanceOf(IOException.class);

        assertThat(status(100)).isEqualTo("stopped");
        assertThat(simulator.requests().all()).singleElement().satisfies(request -> {
            assertThat(request.params()).isEqualTo(Map.of("vmid", "100"));
            assertThat(request.identity()).isEqualTo("pulumi@pve!admin");
            assertThat(request.status()).isZero();
        });
    }

    @Test
    void anErrorComesBeforeOrAfterTheWork() throws IOException {
        var before = simulator.faults().on("POST", QEMU).nth(2).answer(595);
        simulator
                .faults()
                .on(request -> "102".equals(request.params().get("vmid")))
                .answerAfterWork(596);

        for (int vmId = 100; vmId <= 103; vmId++) {
            send("POST", QEMU, "vmid=" + vmId);
        }

        assertThat(simulator.requests().writes()).map(LoggedRequest::status).containsExactly(200, 595, 596, 200);
        assertThat(admin.get(QEMU).findValuesAsText("vmid")).containsExactly("100", "102", "103");
        assertThat(before.fired()).isEqualTo(1);
    }

    @Test
    void aCallbackCanTakeTheIdFirst() throws IOException {
        simulator.faults().on("POST", QEMU).before(() -> create("name=stranger"));

        assertThat(send("POST", QEMU, "vmid=100").reason()).endsWith("VM 100 already exists on node 'pve1'");
    }

    @Test
    void aNodeThatIsDownTakesItsPortWithIt() throws IOException {
        create("");
        simulator.refreshResources();

        simulator.nodeDown("pve1");

        assertThatThrownBy(() -> send("GET", "/version", "")).isInstanceOf(IOException.class);
        assertThat(send("pve2", "GET", VM + "/config", Map.of(), new byte[0]).status())
                .isEqualTo(595);
        assertThat(admin.get("/cluster/resources", "type", "vm").findValuesAsText("status"))
                .containsExactly("unknown");
        try (var other = new Socket()) {
            var port = new InetSocketAddress(
                    InetAddress.getLoopbackAddress(),
                    URI.create(simulator.endpoint()).getPort());
            assertThatThrownBy(() -> other.bind(port)).isInstanceOf(BindException.class);
        }
        simulator.nodeUp("pve1");
        assertThat(send("GET", VM + "/config", "").status()).isEqualTo(200);
    }

    @Test
    void haStopsLateAndMovesVms() {
        create("start=1");
        admin.post("/cluster/ha/resources", "sid", "vm:100");

        assertThat(admin.post(VM + "/status/stop").asText()).contains(":hastop:");
        assertThat(status(100)).isEqualTo("running");
        simulator.skip(Duration.ofSeconds(1));
        assertThat(status(100)).isEqualTo("stopped");
        assertThat(outcome(() -> admin.delete(VM))).contains("used in HA resources");
        simulator.haMove(100, "pve3");
        assertThat(outcome(() -> admin.get(VM + "/config"))).endsWith("100.conf' does not exist");
        admin.delete("/nodes/pve3/qemu/100", "purge", true);
        assertThat(admin.get("/cluster/ha/resources")).isEmpty();
    }

    @Test
    void aStopChangesTheStateOfAnHaResourceOnlyInTheNextCycle() {
        create("start=1");
        admin.post("/cluster/ha/resources", "sid", "vm:100", "state", "started");

        admin.post(VM + "/status/stop");
        assertThat(admin.get("/cluster/ha/resources/vm:100").path("state").asText())
                .isEqualTo("started");
        simulator.skip(Duration.ofSeconds(2));
        assertThat(admin.get("/cluster/ha/resources/vm:100").path("state").asText())
                .isEqualTo("stopped");
    }
}
