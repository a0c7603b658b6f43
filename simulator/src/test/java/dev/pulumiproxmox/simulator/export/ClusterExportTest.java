package dev.pulumiproxmox.simulator.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.conformance.ApiSchema;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.vm.Inventory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A simulator stands for the real cluster. */
class ClusterExportTest {
    private static final String FINGERPRINT = "PROXMOX_VE_TLS_FINGERPRINT";

    private final List<String> warnings = new ArrayList<>();
    private Simulator real;
    private Map<String, String> environment;

    @TempDir
    Path folder;

    @BeforeEach
    void start() {
        real = Simulator.builder()
                .cluster(Path.of("src/test/resources/cluster.yaml"))
                .refusalDelay(Duration.ZERO)
                .start();
        environment = auditorOf(real);
    }

    @AfterEach
    void stop() {
        real.close();
    }

    @Test
    void aCopyAnswersAsTheOriginalDoes() throws IOException {
        String yaml = export();

        try (Simulator copy = load(yaml)) {
            for (String path : Text.list("/version /nodes /pools /nodes/alpha/storage /nodes/beta/storage")) {
                assertThat(copy.admin().get(path))
                        .as(path)
                        .isEqualTo(real.admin().get(path));
            }
            assertThat(templates(copy)).isEqualTo(templates(real)).hasSize(2);
            assertThat(volumes(copy)).isEqualTo(volumes(real));
            environment = auditorOf(copy);
            assertThat(export()).isEqualTo(yaml).contains("- guests", "pool: lab/web");
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void itOnlyReadsAndNeverAStoragesDefinition() throws IOException {
        export();

        assertThat(real.requests().all()).isNotEmpty().allSatisfy(request -> {
            assertThat(request.method()).isEqualTo("GET");
            assertThat(request.status()).isEqualTo(200);
            assertThat(request.path()).doesNotStartWith("/storage");
        });
    }

    @Test
    void thePublishedSchemaCoversItsRequests() throws IOException {
        Path published = Path.of(System.getProperty("pve.reference"), "api-full.json");
        assumeTrue(Files.exists(published), "needs Proxmox's API schema");
        ApiSchema schema = ApiSchema.load(published);

        export();

        assertThat(real.requests().all()).isNotEmpty().flatMap(schema::problems).isEmpty();
    }

    @Test
    void nothingPrivateIsCopied() throws IOException {
        real.putFile("alpha", "local:snippets/hook.sh", "hunter2".getBytes(UTF_8));
        real.putFile("alpha", "local:iso/hunter2-cidata-0123abcd-0123456789ab.iso", new byte[512]);
        real.admin().put("/pools", "poolid", "lab", "comment", "hunter2");
        real.admin().post("/nodes/alpha/qemu", "vmid", 100, "name", "hunter2");
        var settings = new HashMap<String, String>();
        """
        description=hunter2
        cipassword=hunter2
        ciuser=hunter2
        sshkeys=ssh-ed25519%20AAAAC3NzaC1lZDI1NTE5AAAAIJ3vB0dQm7xk1TzY8uWc5HfLr2NaEo6GiSp4VbXy9KjD%20hunter2
        args=-fw_cfg name=opt/token,string=hunter2
        smbios1=serial=hunter2,uuid=11111111-2222-3333-4444-555555555555
        ipconfig0=ip=198.51.100.7/24,gw=198.51.100.1
        nameserver=198.51.100.53
        searchdomain=hunter2.example
        cicustom=user=local:snippets/hunter2.yaml
        cpu=host,hv-vendor-id=hunter2
        net0=virtio=02:00:00:AA:BB:CC,bridge=vmbr0
        scsi0=tank:1,serial=hunter2,vendor=hunter2,product=hunter2,wwn=0x1111111111111111
        scsi1=/dev/disk/by-id/hunter2
        ide0=tank:1,model=hunter2
        ide2=local:iso/hunter2-cidata-0123abcd-0123456789ab.iso,media=cdrom
        hostpci0=0000:01:00.0,romfile=hunter2
        serial0=/dev/serial/by-id/hunter2
        boot=order=scsi1;scsi0
        template=1
        vmid=9002
        """
                .lines()
                .forEach(line -> settings.put(line.replaceFirst("=.*", ""), line.replaceFirst(".*?=", "")));
        real.root().post("/nodes/alpha/qemu", settings);

        String yaml = export();

        assertThat(yaml)
                .endsWith(
                        """
                          9002:
                            node: alpha
                            config:
                              boot: order=scsi0
                              cpu: host
                              hostpci0: '0000:01:00.0'
                              ide0: tank:1
                              ide2: none,media=cdrom
                              net0: virtio,bridge=vmbr0
                              scsi0: tank:1
                        """)
                .doesNotContain("hunter2", "198.51", "192.0.2", "127.0.0.1", "/mnt", "rootPassword", "pulumi@pve");
        assertThat(warnings)
                .containsExactly(
                        "template 9002: scsi1 is left out, because the simulator cannot copy it",
                        "template 9002: serial0 is left out, because the simulator cannot copy it");
        load(yaml).close();
    }

    @Test
    void aNodeThatIsDownIsLeftOutWithAWarning() throws IOException {
        real.nodeDown("beta");

        String yaml = export();

        assertThat(yaml).doesNotContain("beta", "9001");
        assertThat(warnings).containsExactly("node beta is not online, so it and its templates are left out");
        load(yaml).close();
    }

    @Test
    void aNarrowTokenIsToldWhatItCannotSee() throws IOException {
        environment.put("PROXMOX_VE_API_TOKEN", real.token("narrow", "/vms", "PVEAuditor"));

        load(export()).close();

        assertThat(warnings)
                .contains(
                        "the token lacks Sys.Audit on /nodes, so the file may lack the nodes' CPUs and memory",
                        "the token lacks SDN.Audit on /sdn, so the file may lack bridges",
                        "the token lacks Datastore.Audit on /storage, so the file may lack storages",
                        "the token lacks Pool.Audit on /pool, so the file may lack pools");
    }

    @Test
    void aFailedReadIsAnError() {
        real.faults().on("GET", ".*/9001/config").answer(595);
        assertThatIOException().isThrownBy(this::export).withMessageContainingAll("/qemu/9001/config", "595");

        environment.put("PROXMOX_VE_API_TOKEN", "pulumi@pve!admin=hunter2");
        assertThatIOException()
                .isThrownBy(this::export)
                .withMessageEndingWith("401 Authentication failed! Check PROXMOX_VE_API_TOKEN.");

        environment.put("PROXMOX_VE_API_TOKEN", "hunter2");
        assertThatIllegalArgumentException().isThrownBy(this::export).withMessageNotContaining("hunter2");
    }

    @Test
    void anUntrustedCertificateGetsNoRequest() throws IOException {
        environment.remove(FINGERPRINT);
        assertThatIOException().isThrownBy(this::export).withMessageContainingAll("not trusted", real.tlsFingerprint());

        environment.put("PROXMOX_VE_INSECURE", "true");
        String other =
                new HeldCertificate.Builder().certificateAuthority(0).build().certificatePem();
        assertThatIOException().isThrownBy(() -> exportTrusting(other)).withMessageContaining("not trusted");

        environment.put(FINGERPRINT, "00".repeat(32));
        assertThatIOException().isThrownBy(this::export).withMessageContaining("not trusted");

        assertThat(real.requests().all()).isEmpty();
    }

    @Test
    void anAuthorityOrInsecureTakesThePlaceOfAFingerprint() throws IOException {
        String yaml = export();
        environment.remove(FINGERPRINT);

        assertThat(exportTrusting(real.caPem())).isEqualTo(yaml);
        environment.put("PROXMOX_VE_INSECURE", "1");
        assertThat(export()).isEqualTo(yaml);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HOST", "https://HOST/", " HTTPS://HOST/api2/json/\r\n", "https://HOST/#v1:0:18"})
    void takesTheEndpointAsPeopleWriteIt(String form) throws IOException {
        environment.put(
                "PROXMOX_VE_ENDPOINT", form.replace("HOST", real.endpoint().replace("https://", "")));
        environment.put(
                FINGERPRINT, "00".repeat(32) + ", " + real.tlsFingerprint().toLowerCase(Locale.ROOT));

        assertThat(export()).contains("debian-12");
    }

    @Test
    void aContainerTemplateIsCopiedWithoutItsAddressesAndText() throws IOException {
        try (Simulator source = Simulator.start()) {
            source.putFile("pve1", "local:vztmpl/debian.tar.zst", new byte[1]);
            source.root()
                    .post(
                            "/nodes/pve1/lxc",
                            Map.of(
                                    "vmid",
                                    800,
                                    "ostemplate",
                                    "local:vztmpl/debian.tar.zst",
                                    "unprivileged",
                                    0,
                                    "description",
                                    "private",
                                    "env",
                                    "A=private",
                                    "rootfs",
                                    "local-lvm:2,acl=1",
                                    "mp0",
                                    "shared:0.5,mp=/srv",
                                    "net0",
                                    "name=eth0,bridge=vmbr0,ip=192.0.2.7/24,ip6=auto"));
            source.root().post("/nodes/pve1/lxc/800/template");

            String yaml = new ClusterExport(new RemoteApi(auditorOf(source), null), warnings::add).yaml();

            assertThat(yaml).contains("local:vztmpl/debian.tar.zst").doesNotContain("private", "192.0.2.7", "BC:24");
            try (Simulator copy = load(yaml)) {
                assertThat(volumes(copy))
                        .containsExactlyInAnyOrderElementsOf(volumes(source).stream()
                                .map(row -> row.replace(".zst 512", ".zst 2048"))
                                .toList());
                assertThat(copy.inventory().containers().get(0).config())
                        .containsEntry("template", "1")
                        .containsEntry("ostype", "debian")
                        .containsEntry("rootfs", "local-lvm:base-800-disk-0,acl=1,size=2G")
                        .doesNotContainKey("unprivileged");
            }
        }
    }

    private String export() throws IOException {
        return new ClusterExport(new RemoteApi(environment, null), warnings::add).yaml();
    }

    private String exportTrusting(String pem) throws IOException {
        var api = new RemoteApi(environment, Files.writeString(folder.resolve("ca.pem"), pem));
        return new ClusterExport(api, warnings::add).yaml();
    }

    private Simulator load(String yaml) throws IOException {
        return Simulator.builder()
                .cluster(Files.writeString(folder.resolve("copy.yaml"), yaml))
                .start();
    }

    private static Map<String, String> auditorOf(Simulator cluster) {
        var variables = new HashMap<String, String>();
        variables.put("PROXMOX_VE_ENDPOINT", cluster.endpoint());
        variables.put("PROXMOX_VE_API_TOKEN", cluster.token("audit", "/", "PVEAuditor"));
        variables.put(FINGERPRINT, cluster.tlsFingerprint());
        return variables;
    }

    /** Without what each new VM gets afresh. */
    private static List<String> templates(Simulator cluster) {
        var templates = new ArrayList<String>();
        for (Inventory.VmRow vm : cluster.inventory().vms()) {
            var config = new TreeMap<>(vm.config());
            config.keySet().removeAll(List.of("meta", "smbios1", "vmgenid"));
            templates.add((vm.id() + " " + vm.node() + " " + config).replaceAll("=BC:24:11[:\\w]+", ""));
        }
        return templates;
    }

    private static List<String> volumes(Simulator cluster) {
        return cluster.inventory().volumes().stream()
                .map(row -> row.node() + " " + row.volume().id() + " "
                        + row.volume().size())
                .toList();
    }
}
