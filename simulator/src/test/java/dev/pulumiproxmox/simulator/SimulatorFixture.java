package dev.pulumiproxmox.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.http.HttpsClient;
import dev.pulumiproxmox.simulator.http.Response;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A fresh default cluster for each test. Its clock stands still, so waits cost nothing and races are repeatable. */
abstract class SimulatorFixture {
    static final String QEMU = "/nodes/pve1/qemu";
    static final String VM = QEMU + "/100";

    Simulator simulator;
    ApiClient admin;

    @BeforeEach
    void startDefault() {
        start(Simulator.builder());
    }

    @AfterEach
    void stop() {
        simulator.close();
    }

    void restart(SimulatorBuilder builder) {
        stop();
        start(builder);
    }

    /** Makes VM 100 from settings such as {@code "cores=2 scsi0=local-lvm:1"}. */
    void create(String settings) {
        admin.post(QEMU, params("vmid=100 " + settings));
    }

    void update(String settings) {
        admin.put(VM + "/config", params(settings));
    }

    String config(int vmId, String key) {
        return admin.get(admin.vmPath(vmId) + "/config").path(key).asText();
    }

    String status(int vmId) {
        return admin.get(admin.vmPath(vmId) + "/status/current").path("status").asText();
    }

    List<String> volumes(String node, String storage) {
        return admin.get("/nodes/" + node + "/storage/" + storage + "/content").findValuesAsText("volid");
    }

    /** A request by a node's own port, as the provider sends it. */
    Response send(String node, String method, String path, Map<String, String> headers, byte[] body)
            throws IOException {
        var all = new HashMap<>(Map.of("Authorization", "PVEAPIToken=" + simulator.apiToken()));
        all.putAll(headers);
        try (var client = new HttpsClient(URI.create(simulator.endpoint(node)).getPort())) {
            return client.send(method, "/api2/json" + path, all, body);
        }
    }

    Response send(String method, String path, String form) throws IOException {
        return send("pve1", method, path, Map.of(), form.getBytes(UTF_8));
    }

    static Map<String, String> params(String settings) {
        var params = new LinkedHashMap<String, String>();
        for (String setting : Text.split(settings.strip(), ' ')) {
            params.put(setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
        }
        return params;
    }

    /** Why a call was refused, or "accepted". */
    static String outcome(Runnable call) {
        try {
            call.run();
            return "accepted";
        } catch (ApiError e) {
            return e.describe().replace('\n', ' ').strip();
        }
    }

    private void start(SimulatorBuilder builder) {
        simulator = builder.clockSpeed(0).start();
        admin = simulator.admin();
    }
}
