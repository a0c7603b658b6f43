package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pulumiproxmox.simulator.http.MultipartBody;
import dev.pulumiproxmox.simulator.http.Response;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClusterFactsTest extends SimulatorFixture {
    @Test
    void allNodesListOneCaToAnybodyUntilAReinstall() {
        ApiClient nobody = simulator.client(simulator.token("nobody"));
        String first = caFingerprint(nobody, "localhost");

        assertThat(caFingerprint(nobody, "pve2")).isEqualTo(first).matches("(\\p{XDigit}{2}:){31}\\p{XDigit}{2}");
        try (var other = Simulator.start()) {
            assertThat(caFingerprint(other.admin(), "pve1")).isNotEqualTo(first);
        }
        simulator.renewClusterCa();
        assertThat(caFingerprint(nobody, "pve1")).isNotEqualTo(first).isEqualTo(simulator.clusterCaFingerprint());
    }

    @Test
    void aContainerTakesAnIdAndShowsItsVolumes() {
        String container = "/nodes/pve2/lxc/100";
        simulator
                .addContainer(100, "pve2")
                .set("mp0", "shared:old")
                .snapshot("before")
                .unset("mp0")
                .setPending("mp1", "shared:new");

        assertThat(admin.get("/cluster/nextid").asText()).isEqualTo("101");
        assertThat(outcome(() -> create("name=a"))).endsWith("CT 100 already exists on node 'pve2'");
        assertThat(admin.get("/cluster/resources", "type", "vm").findValuesAsText("id"))
                .containsExactly("lxc/100");
        assertThat(admin.get(container + "/config", "current", true).has("mp1")).isFalse();
        assertThat(admin.get(container + "/pending").findValuesAsText("pending"))
                .containsExactly("shared:new");
        assertThat(admin.get(container + "/snapshot").findValuesAsText("name")).containsExactly("before", "current");
        assertThat(admin.get(container + "/snapshot/before/config").path("mp0").asText())
                .isEqualTo("shared:old");
        ApiClient nobody = simulator.client(simulator.token("nobody"));
        assertThat(outcome(() -> nobody.get(container + "/config"))).startsWith("403");
    }

    @Test
    void onlyAnUploadForAnotherNodeIsCutOff() throws IOException {
        simulator.faults().cutOffUploadsForOtherNodes().always();

        assertThatThrownBy(() -> upload("pve2")).isInstanceOf(IOException.class);
        assertThat(volumes("pve2", "shared")).isEmpty();
        admin.await(upload("localhost").json().path("data").asText());
        assertThat(volumes("pve2", "shared")).containsExactly("shared:iso/a.iso");
    }

    @Test
    void idsComeFromTheDatacentersRange() {
        admin.put("/cluster/options", "next-id", "lower=200,upper=201");
        assertThat(admin.get("/cluster/nextid").asText()).isEqualTo("200");

        admin.post(QEMU, "vmid", 200);
        assertThat(outcome(() -> admin.get("/cluster/nextid")))
                .isEqualTo("unable to get any free VMID in range [200, 201]");
    }

    @Test
    void tagsFollowTheDatacentersStyleAndAccessRules() {
        admin.put(
                "/cluster/options",
                params("tag-style=case-sensitive=1,ordering=config next-id=lower=200 registered-tags=prod"));
        ApiClient user = simulator.client(simulator.token("user", "/vms", "PVEVMAdmin"));
        create("tags=web;DB");

        assertThat(config(100, "tags")).isEqualTo("web;DB");
        assertThat(user.get("/cluster/options").fieldNames()).toIterable().containsExactly("tag-style", "allowed-tags");
        assertThat(outcome(() -> user.put(VM + "/config", "tags", "web;prod"))).endsWith("for modifying tag 'prod')");
    }

    @Test
    void anAclNeedsAValidPath() {
        assertThat(outcome(() -> simulator.token("ci", "/bogus", "PVEAuditor"))).endsWith("invalid ACL path '/bogus'");
    }

    private Response upload(String node) throws IOException {
        byte[] body = new MultipartBody()
                .field("content", "iso")
                .file("filename", "a.iso", new byte[2048])
                .finish();
        return send(
                "pve1",
                "POST",
                "/nodes/" + node + "/storage/shared/upload",
                Map.of("Content-Type", MultipartBody.CONTENT_TYPE),
                body);
    }

    private static String caFingerprint(ApiClient client, String node) {
        return client.get("/nodes/" + node + "/certificates/info")
                .valueStream()
                .filter(row -> row.path("filename").asText().equals("pve-root-ca.pem"))
                .findFirst()
                .orElseThrow()
                .path("fingerprint")
                .asText();
    }
}
