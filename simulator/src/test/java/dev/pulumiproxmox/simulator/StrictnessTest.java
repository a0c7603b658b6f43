package dev.pulumiproxmox.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.http.MultipartBody;
import dev.pulumiproxmox.simulator.http.Response;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Proxmox refuses, and to whom. */
class StrictnessTest extends SimulatorFixture {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            colour=red                       | colour: property is not defined in schema
            scsi31=local-lvm:1               | scsi31: property is not defined in schema
            onboot=true                      | onboot: type check ('boolean') failed - got 'true'
            name=a_b                         | does not look like a valid DNS name
            net0=virtio,tag=4095             | net0.tag: value must have a maximum value of 4094
            net0=virtio,e1000                | duplicate key in comma-separated list property: model
            ipconfig0=gw=192.0.2.1           | ipconfig0.ip: missing property required by 'gw'
            ipconfig0=ip6=2001:db8::1/64     | accepted
            ipconfig0=ip6=2001:db8:1/64      | valid ipv6 network configuration
            startup=order=1,sideways=2       | unable to parse startup options
            cpu=host,flags=+vmx              | VM-specific CPU flags must be a subset of
            cpu=EPYC-Rome-v2                 | accepted
            sshkeys=ssh-rsa+AAAA             | invalid urlencoded string
            scsi0=local-lvm:1G               | unable to parse lvm volume name '1G'
            scsi0=local:1                    | storage 'local' does not support vm images
            scsi0=local-lvm:1,format=qcow2   | unsupported format 'qcow2'
            scsi0=local-lvm:1,mbps_max=5     | unable to parse drive options
            scsi0=/dev/sdb                   | Only root can pass arbitrary filesystem paths
            ide2=local:iso/a.iso             | explicit 'media=cdrom' is required
            args=-x                          | only root can set 'args' config
            hugepages=2                      | only root can set 'hugepages' config
            hostpci0=01:00.0                 | only root can set 'hostpci0' config for non-mapped devices
            hostpci0=mapping=gpu             | accepted
            usb0=host=spice                  | accepted
            """)
    void acceptsOrRefusesEachSetting(String setting, String expected) {
        assertThat(outcome(() -> create(setting))).contains(expected);
        assertThat(admin.get(QEMU)).hasSize(expected.equals("accepted") ? 1 : 0);
    }

    @Test
    void onlyRootsLoginIsRoot() {
        create("");
        String secret = simulator
                .pveum("pveum user token add root@pam ci --privsep 0")
                .path("value")
                .asText();

        assertThat(outcome(() -> simulator.client("root@pam!ci=" + secret).put(VM + "/config", "args", "-x")))
                .isEqualTo("only root can set 'args' config");
        simulator.root().put(VM + "/config", "args", "-x");
        assertThat(config(100, "args")).isEqualTo("-x");
    }

    @Test
    void refusesChunkedBodiesAndDeleteWithABody() throws IOException {
        var chunked = send("pve1", "POST", QEMU, Map.of("Transfer-Encoding", "chunked"), "0\r\n\r\n".getBytes(UTF_8));

        assertThat(chunked.reason()).isEqualTo("chunked transfer encoding not supported");
        assertThat(send("DELETE", VM, "purge=1").status()).isEqualTo(501);
    }

    @Test
    void partsAfterAnUploadedFileBecomePartOfIt() throws IOException {
        byte[] content = "bytes".getBytes(UTF_8);
        Response fileFirst =
                upload(new MultipartBody().file("filename", "a.iso", content).field("content", "iso"));
        Response fieldLast = upload(new MultipartBody()
                .field("content", "iso")
                .file("filename", "a b.iso", content)
                .field("checksum", "x"));

        assertThat(List.of(fileFirst.status(), fieldLast.status())).containsExactly(400, 200);
        assertThat(new String(simulator.volumeBytes("pve1", "local:iso/a_b.iso"), UTF_8))
                .startsWith("bytes")
                .contains("name=\"checksum\"");
    }

    @Test
    void filtersListsSilentlyAndChecksPermissionBeforeExistence() {
        create("");
        ApiClient nobody = simulator.client(simulator.token("nobody"));

        assertThat(nobody.get("/cluster/resources", "type", "vm")).isEmpty();
        assertThat(nobody.get("/nodes/pve1/storage")).isEmpty();
        assertThat(outcome(() -> nobody.get(QEMU + "/999/config")))
                .isEqualTo("403 Permission check failed (/vms/999, VM.Audit)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            pool=p net0=virtio,bridge=vmbr0,tag=7 scsi0=local-lvm:1 | accepted
            cores=1                          | 403 Permission check failed
            pool=p net0=virtio,bridge=vmbr1  | 403 Permission check failed (/sdn/zones/localnetwork/vmbr1, SDN.Use)
            pool=p scsi0=shared:1            | 403 Permission check failed (/storage/shared, Datastore.AllocateSpace)
            pool=p startup=order=1           | 403 Permission check failed (/, Sys.Modify)
            pool=p tags=web                  | unable to create VM 100 - 403 Permission check failed (/vms/100, VM.Config.Options)
            """)
    void aTokenReachesOnlyItsPoolStorageAndBridge(String settings, String expected) {
        assertThat(outcome(() -> poolToken().post(QEMU, params("vmid=100 " + settings))))
                .isEqualTo(expected);
    }

    @Test
    void version8DiffersInTagsAndAgentPrivileges() {
        restart(Simulator.builder().release(Release.PVE_8));
        poolToken().post(QEMU, params("vmid=100 pool=p tags=B,a agent=1 start=1"));
        ApiClient auditor = simulator.client(simulator.token("auditor", "/", "PVEAuditor"));

        assertThat(admin.get("/version").path("release").asText()).isEqualTo("8.4");
        assertThat(config(100, "tags")).isEqualTo("B,a");
        assertThat(outcome(() -> auditor.post(VM + "/agent/ping"))).endsWith("(/vms/100, VM.Monitor)");
        assertThat(outcome(() -> simulator.pveum("pveum role add R --privs VM.GuestAgent.Audit")))
                .contains("invalid privilege");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"allow-ksm=0", "agent=1,freeze-fs=0", "cpu=host,level=7", "tpmstate0=local-lvm:1,format=raw"})
    void version8RefusesWhatCameLater(String setting) {
        assertThat(outcome(() -> create(setting))).isEqualTo("accepted");

        restart(Simulator.builder().release(Release.PVE_8));

        assertThat(outcome(() -> create(setting))).contains("property is not defined in schema");
    }

    @Test
    void aTicketNeedsItsCsrfTokenAndLastsTwoHours() throws IOException {
        JsonNode login = admin.post("/access/ticket", "username", Simulator.USER, "password", simulator.password());
        var cookie = Map.of(
                "Cookie", "PVEAuthCookie=" + Text.escape(login.path("ticket").asText()));

        assertThat(send("pve1", "GET", "/version", cookie, new byte[0]).status())
                .isEqualTo(200);
        assertThat(send("pve1", "POST", QEMU, cookie, new byte[0]).reason()).endsWith("invalid csrf token");
        simulator.skip(Duration.ofHours(2));
        assertThat(send("pve1", "GET", "/version", cookie, new byte[0]).status())
                .isEqualTo(401);
    }

    private ApiClient poolToken() {
        simulator.pveum("pveum pool add p");
        String token = simulator.token("ci", "/pool/p", "PVEVMAdmin", "/storage/local-lvm", "PVEDatastoreUser");
        simulator.pveum("pveum acl modify /sdn/zones/localnetwork/vmbr0 --role PVESDNUser --token 'pulumi@pve!ci'");
        return simulator.client(token);
    }

    private Response upload(MultipartBody body) throws IOException {
        var headers = Map.of("Content-Type", MultipartBody.CONTENT_TYPE);
        return send("pve1", "POST", "/nodes/pve1/storage/local/upload", headers, body.finish());
    }
}
