package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A program manages the very account that the provider logs in with, and cannot cut it off. */
class OwnAccessTest extends ClusterTest {
    private static final String PRIVILEGES =
            "Sys.Audit, Sys.Modify, User.Modify, Group.Allocate, Realm.AllocateUser, Permissions.Modify, VM.Audit";

    /** Nothing refers to anything, so that each resource can leave the program by itself. */
    private static final String ACCOUNT =
            """
            role: {type: proxmox:Role, properties: {name: Deploy, privileges: [%s, VM.Console]}}
            group: {type: proxmox:Group, properties: {name: bots}}
            user: {type: proxmox:User, properties: {name: bot@pve, groups: [bots], password: first secret}}
            token: {type: proxmox:ApiToken, properties: {user: bot@pve, name: ci}}
            toGroup: {type: proxmox:Acl, properties: {path: /, role: Deploy, group: bots}}
            toToken: {type: proxmox:Acl, properties: {path: /, role: Administrator, token: bot@pve!ci}}
            """
                    .formatted(PRIVILEGES);

    @BeforeEach
    void handOver() {
        stack.program(ACCOUNT).up("--skip-preview");
        stack.env("PROXMOX_VE_API_TOKEN", stack.text("token.value"));
        simulator.requests().clear();
    }

    @ParameterizedTest
    @CsvSource({
        "user, would delete its user",
        "token, would delete that login",
        "toGroup, would take away Group.Allocate",
        "toToken, would take away Group.Allocate",
        "role, would take away Group.Allocate",
        "user.groups, would take away Group.Allocate",
        "group, used by the user bot@pve"
    })
    void aRemovalIsRefused(String path, String reason) {
        assertThat(stack.remove(path).failingUp("--skip-preview").errors()).contains(reason);

        assertThat(simulator.requests().writes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            user.enabled      | false                   | would disable its user
            user.expire       | "2020-01-01"            | would let its user expire at 2020-01-01
            token.expire      | 1                       | would let that login expire
            role.privileges   | [Sys.Audit, VM.Audit]   | would take away Group.Allocate, Permissions.Modify
            toGroup.propagate | false                   | and 3 more below /
            """)
    void anEditIsRefusedInThePreview(String path, String value, String reason) {
        stack.set(path, Values.yaml("value: " + value).path("value"));

        assertThat(stack.failingPreview().errors()).contains(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "path: /vms, role: NoAccess, group: bots",
                "path: /, role: PVEAuditor, user: bot@pve",
                "path: /access, role: PVEAuditor, token: bot@pve!ci"
            })
    void aNewGrantThatHidesTheInheritedOneIsRefused(String grant) {
        assertThat(stack.resource("new", "Acl", "{" + grant + "}")
                        .failingPreview()
                        .errors())
                .contains("cannot be created", "would take away");
    }

    @Test
    void whatCutsNothingOffIsDone() {
        stack.set("role.privileges", Values.yaml("[" + PRIVILEGES + "]"))
                .set("user.comment", "New")
                .set("token.privilegeSeparation", false)
                .resource("new", "Acl", "{path: /vms, role: PVEVMAdmin, group: bots}")
                .resource("more", "Acl", "{path: /vms, role: Deploy, group: bots}")
                .option("new", "dependsOn", List.of("${more}"))
                .up("--skip-preview");
        stack.remove("toToken").up();

        assertThat(stack.set("token.expire", "2099-01-01").up().warnings()).contains("will stop working at 2099-01-01");
        assertThat(stack.set("token.privilegeSeparation", true).failingPreview().errors())
                .contains("would take away");
    }

    @Test
    void aNewRoleThatIsEnoughMayBeGranted() {
        stack.resource("wider", "Role", "{name: Wider, privileges: [" + PRIVILEGES + ", VM.Clone]}")
                .resource("new", "Acl", "{path: /, role: '${wider.name}', user: bot@pve}");

        assertThat(stack.up().changes()).containsExactly("create wider", "create new");
    }

    @Test
    void aPoolThatHoldsItsGrantStays() {
        pve.put("/access/acl", "path", "/pool/lab", "roles", "Administrator", "groups", "bots");
        stack.resource("pool", "Pool", "name: lab").up();

        assertThat(stack.remove("pool").failingUp().errors())
                .contains("The pool lab cannot be deleted", "would take away");
    }

    @Test
    void aStorageStaysInThePoolThatAloneGivesAccessToIt() {
        for (String pool : List.of("lab", "other")) {
            pve.put("/access/acl", "path", "/pool/" + pool, "roles", "Administrator", "groups", "bots");
        }
        stack.resource("pool", "Pool", "{name: lab, storages: [shared]}").up();

        assertThat(stack.remove("pool.storages").failingPreview().errors())
                .contains("would take away Datastore.Allocate", "on /storage/shared");

        pve.post("/pools", "poolid", "other");
        pve.put("/pools", "poolid", "other", "storage", "shared");
        assertThat(stack.up().changes()).containsExactly("update pool");
    }

    @Test
    void ofTwoGrantsThatAreEachEnoughOneStays() {
        stack.resource("second", "Acl", "{path: /, role: Deploy, token: bot@pve!ci}")
                .up();

        stack.remove("second").remove("toToken").failingUp();

        assertThat(pve.get("/access/acl").findValuesAsText("ugid")).containsOnlyOnce("bot@pve!ci");
    }

    @Test
    void aLoginKeepsItsOwnPassword() {
        stack.env("PROXMOX_VE_API_TOKEN", null)
                .env("PROXMOX_VE_USERNAME", "bot@pve")
                .env("PROXMOX_VE_PASSWORD", "first secret");

        assertThat(stack.set("user.password", "second secret").failingPreview().errors())
                .contains("would change its password");
    }
}
