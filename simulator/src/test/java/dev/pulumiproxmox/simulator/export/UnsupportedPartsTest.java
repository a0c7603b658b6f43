package dev.pulumiproxmox.simulator.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.core.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a real cluster may have and the simulator cannot, so that a round trip would never meet it. */
class UnsupportedPartsTest {
    private static final String ANSWERS =
            """
            {"/version": {"version": "9.2.11"},
             "/access/permissions": {"/nodes": {"Sys.Audit": 1}, "/sdn": {"SDN.Use": 1}, "/pool": {"Pool.Audit": 1},
               "/storage": {"Datastore.Audit": 1}, "/vms": {"VM.Audit": 0}},
             "/nodes": [{"node": "pve", "status": "online", "maxcpu": 4, "maxmem": 8589934592}],
             "/nodes/pve/network": [{"iface": "guests", "type": "vnet", "comments": "hunter2"}],
             "/nodes/pve/storage": [
               {"storage": "cephfs", "type": "cephfs", "content": "backup,import", "shared": 1, "active": 1, "enabled": 1},
               {"storage": "backups", "type": "pbs", "content": "backup", "shared": 1, "active": 1, "enabled": 1},
               {"storage": "array", "type": "vendor", "content": "images", "shared": 1, "active": 0, "enabled": 1},
               {"storage": "old", "type": "dir", "content": "iso", "shared": 0, "active": 0, "enabled": 0}],
             "/nodes/pve/storage/cephfs/content": [{"volid": "cephfs:import/a.ova/disk.vmdk"}],
             "/pools": [{"poolid": "lab/web"}],
             "/cluster/resources": [],
             "/nodes/pve/qemu": [{"vmid": "900", "template": 1}, {"vmid": 100, "template": ""}],
             "/nodes/pve/lxc": [],
             "/nodes/pve/qemu/900/config": {"template": 1, "cpu": "custom-fast", "future": "hunter2", "memory": "2048",
               "scsi0": "array:any-name,future=hunter2,size=3584M", "ide2": "old:iso/gone.iso,media=cdrom,size=1M",
               "unused0": "array:other", "lock": "backup"}}
            """;

    @Test
    void theFileStillLoads(@TempDir Path folder) throws IOException {
        JsonNode answers = Json.MAPPER.readTree(ANSWERS);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/api2/json", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().getPath().substring("/api2/json".length());
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(("{\"data\":" + answers.get(path) + "}").getBytes(UTF_8));
            }
        });
        server.start();
        List<String> warnings = new ArrayList<>();
        String yaml;
        try {
            String endpoint = "http://127.0.0.1:" + server.getAddress().getPort();
            var api = new RemoteApi(Map.of("PROXMOX_VE_ENDPOINT", endpoint, "PROXMOX_VE_API_TOKEN", "a@pve!b=c"), null);
            yaml = new ClusterExport(api, warnings::add).yaml();
        } finally {
            server.stop(0);
        }

        assertThat(yaml).contains("- guests").doesNotContain("hunter2", "backups", "old", "unused", "lock");
        assertThat(warnings)
                .containsExactly(
                        "the token lacks VM.Audit on /vms, so the file may lack templates",
                        "storage array has the type vendor, which the simulator lacks; it will be lvmthin",
                        "storage array is not active on pve, but will be in the copy",
                        "storage cephfs has the type cephfs, which the simulator lacks; it will be nfs",
                        "the file cephfs:import/a.ova/disk.vmdk is left out, because the simulator does not take its name",
                        "template 900: cpu is left out, because the simulator cannot copy it");
        try (Simulator copy = Simulator.builder()
                .cluster(Files.writeString(folder.resolve("copy.yaml"), yaml))
                .start()) {
            assertThat(copy.admin()
                            .get("/nodes/pve/qemu/900/config")
                            .path("scsi0")
                            .asText())
                    .isEqualTo("array:base-900-disk-0,size=3584M");
        }
    }
}
