package dev.pulumiproxmox.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.http.MultipartBody;
import dev.pulumiproxmox.simulator.http.Tls;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs in a JVM of its own, whose heap is smaller than the image that it uploads. */
class CapacityTest {
    private static final int VMS = 2000;
    private static final int CLIENTS = 50;
    private static final int HEAP_MIB = 96;
    private static final int IMAGE_MIB = 128;

    @Test
    @Tag("long")
    void holdsTwoThousandRunningVmsInASmallHeap() throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + HEAP_MIB + "m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        CapacityTest.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(child.getInputStream().readAllBytes(), UTF_8)).endsWith("running: " + VMS + "\n");
        assertThat(child.waitFor()).isZero();
    }

    public static void main(String[] args) throws Exception {
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS, Timeline::daemon);
        try (var simulator = Simulator.start()) {
            ApiClient admin = simulator.admin();
            upload(simulator);
            admin.post(
                    SimulatorFixture.QEMU,
                    SimulatorFixture.params("vmid=100 agent=1 net0=virtio,bridge=vmbr0 ide2=shared:cloudinit"
                            + " scsi0=shared:0,import-from=local:import/big.raw"));
            admin.post(SimulatorFixture.VM + "/template");
            List<Callable<JsonNode>> births = IntStream.range(1000, 1000 + VMS)
                    .<Callable<JsonNode>>mapToObj(vmId -> () -> {
                        admin.post(SimulatorFixture.VM + "/clone", "newid", vmId, "target", "pve" + (1 + vmId % 3));
                        return admin.post(admin.vmPath(vmId) + "/status/start");
                    })
                    .toList();
            for (Future<JsonNode> birth : clients.invokeAll(births)) {
                birth.get();
            }
            simulator.refreshResources();
            List<String> states = admin.get("/cluster/resources", "type", "vm").findValuesAsText("status");
            System.out.print("running: " + Collections.frequency(states, "running") + "\n");
        }
    }

    private static void upload(Simulator simulator) throws IOException {
        String form = new String(
                new MultipartBody()
                        .field("content", "import")
                        .file("filename", "big.raw", new byte[1])
                        .finish(),
                UTF_8);
        int port = URI.create(simulator.endpoint()).getPort();
        try (Socket socket =
                Tls.SHARED.context().getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port)) {
            OutputStream out = socket.getOutputStream();
            out.write(("POST /api2/json/nodes/pve1/storage/local/upload HTTP/1.1\r\nConnection: close"
                            + "\r\nAuthorization: PVEAPIToken=" + simulator.apiToken()
                            + "\r\nContent-Type: " + MultipartBody.CONTENT_TYPE
                            + "\r\nContent-Length: " + (form.length() - 1 + IMAGE_MIB * Sizes.MIB)
                            + "\r\n\r\n" + form.substring(0, form.indexOf('\0')))
                    .getBytes(UTF_8));
            for (int i = 0; i < IMAGE_MIB; i++) {
                out.write(new byte[(int) Sizes.MIB]);
            }
            out.write(form.substring(form.indexOf('\0') + 1).getBytes(UTF_8));
            socket.getInputStream().readAllBytes();
        }
    }
}
