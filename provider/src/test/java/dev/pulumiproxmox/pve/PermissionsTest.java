package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PermissionsTest {
    private static final Map<String, Map<String, Boolean>> HELD = Map.of(
            "/storage", Map.of("Datastore.Audit", true),
            "/storage/fast", Map.of("Datastore.AllocateSpace", true),
            "/vms", Map.of("VM.Audit", false),
            "/vms/100", Map.of("VM.PowerMgmt", false));
    private final Permissions token = new Permissions(new Credentials.Token("ci@pve!deploy", "s"), HELD);

    @ParameterizedTest
    @CsvSource({
        "/storage/local, Datastore.Audit, true",
        "/storage/fast, Datastore.Audit, false",
        "/storage/fast, Datastore.AllocateSpace, true",
        "/vms/101, VM.Audit, false",
        "/vms/100, VM.PowerMgmt, true",
        "/vms/1000, VM.PowerMgmt, false",
        "/, Sys.Audit, false"
    })
    void theNearestEntryDecides(String path, String privilege, boolean held) {
        assertThat(token.has(path, privilege)).isEqualTo(held);
    }

    @Test
    void onlyRootsOwnLoginIsRoot() {
        assertThat(new Permissions(new Credentials.Password("root@pam", "s"), Map.of()).isRoot())
                .isTrue();
        assertThat(new Permissions(new Credentials.Token("root@pam!a", "s"), Map.of()).isRoot())
                .isFalse();
    }

    @Test
    void aGrantKeepsWhatItsPathInherited() {
        List<String> commands = token.commandsToGrant(Map.of("/storage/local", Set.of("Datastore.AllocateTemplate")));
        assertThat(commands.stream().map(line -> line.replaceAll("Pulumi-\\w{8}", "ROLE")))
                .containsExactly(
                        "pveum role add ROLE --privs Datastore.AllocateTemplate,Datastore.Audit",
                        "pveum acl modify /storage/local --roles ROLE --tokens 'ci@pve!deploy'",
                        "# A token never has more than its user. If ci@pve lacks these too, repeat the acl lines with --users ci@pve");
    }
}
