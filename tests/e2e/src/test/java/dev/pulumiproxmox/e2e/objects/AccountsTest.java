package dev.pulumiproxmox.e2e.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.EngineStack;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import dev.pulumiproxmox.simulator.Simulator;
import dev.pulumiproxmox.simulator.fault.LoggedRequest;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Users, groups, roles, grants and API tokens. */
class AccountsTest extends ClusterTest {
    private static final String USER = "/access/users/ada@pve";
    private static final String TOKEN = USER + "/token/ci";

    /** No resource refers to another, and each comes before what it needs. */
    private static final String UNLINKED =
            """
            toToken: {type: proxmox:Acl, properties: {path: /pool/team, role: Watch, token: ada@pve!ci}}
            toUser: {type: proxmox:Acl, properties: {path: vms/, role: Watch, user: ada@pve, propagate: false}}
            toGroup: {type: proxmox:Acl, properties: {path: /pool/team, role: Watch, group: ops}}
            token: {type: proxmox:ApiToken, properties: {user: ada@pve, name: ci, comment: "a: b", expire: "2099-01-01"}}
            user: {type: proxmox:User, properties: {name: ada@pve, groups: [ops], password: first secret, comment: "0"}}
            group: {type: proxmox:Group, properties: {name: ops, comment: "Two\\r\\nlines "}}
            role: {type: proxmox:Role, properties: {name: Watch, privileges: [VM.Audit, Pool.Audit]}}
            pool: {type: proxmox:Pool, properties: {name: team}}
            """;

    @Test
    void oneRunMakesThemAllAndOneRemovesThem() {
        List<JsonNode> before = everything();

        assertThat(stack.program(UNLINKED).preview().warnings()).isEmpty();
        stack.up();

        assertThat(simulator.client(stack.text("token.value")).get("/pools").findValuesAsText("poolid"))
                .containsExactly("team");
        assertThat(pve.get(TOKEN)).isEqualTo(Values.json("{\"comment\":\"a: b\",\"expire\":4070908800,\"privsep\":1}"));
        assertThat(stack.text("token.expire")).isEqualTo("2099-01-01T00:00:00Z");
        assertThat(pve.get("/access/groups/ops").path("comment").asText()).isEqualTo("Two\nlines");
        stack.assertSettled();
        assertThat(stack.set("toUser.path", "/vms")
                        .set("token.expire", 4070908800L)
                        .preview()
                        .changes())
                .isEmpty();
        stack.destroy();
        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void anEditOfAUserKeepsItsGrantsItsPasswordAndOtherGroups() {
        stack.program(UNLINKED).up();
        pve.post("/access/groups", "groupid", "theirs");
        pve.put(USER, "groups", "theirs", "append", 1, "email", "ada@example.com");
        stack.assertSettled();
        JsonNode grants = pve.get("/access/acl");
        simulator.requests().clear();

        assertThat(stack.set("user.comment", "New").remove("user.groups").up().changes())
                .containsExactly("update user");

        assertThat(simulator.requests().writes()).singleElement().satisfies(write -> assertThat(write.toString())
                .doesNotContain("password"));
        assertThat(pve.get("/access/acl")).isEqualTo(grants);
        assertThat(stack.output("user.groups")).isEqualTo(List.of("theirs"));
        assertThat(stack.text("user.email")).isEqualTo("ada@example.com");
        assertLogsIn("first secret");
    }

    @Test
    void onlyALoginWithAPasswordChangesOne() {
        stack.resource("user", "User", "{name: ada@pve, password: first secret}")
                .up();

        assertThat(stack.set("user.password", "second secret").failingPreview().errors())
                .contains("password: Proxmox lets no API token change the password")
                .doesNotContain("secret");

        stack.env("PROXMOX_VE_API_TOKEN", null)
                .env("PROXMOX_VE_USERNAME", Simulator.USER)
                .env("PROXMOX_VE_PASSWORD", simulator.password());
        stack.set("user.comment", "Also new").up();
        assertLogsIn("second secret");
        stack.assertSettled();
        assertThat(stack.storedState()).doesNotContain("first secret", "second secret", simulator.password());
        assertThat(stack.remove("user.password").preview().changes()).isEmpty();
    }

    @Test
    void whatLeavesTheProgramReturnsToItsDefault() {
        stack.resource("user", "User", "name: ada@pve")
                .resource("token", "ApiToken", "{user: '${user.name}', name: ci}")
                .up();
        JsonNode bare = pve.get(USER);
        JsonNode program = stack.program().deepCopy();
        stack.resource(
                        "user",
                        "User",
                        "{name: ada@pve, enabled: false, expire: 5000000000, firstName: A, lastName: L, email: a@example.com, keys: abc}")
                .set("token.privilegeSeparation", false)
                .set("token.expire", "2099-01-01t01:00:00+01:00")
                .set("token.comment", "x")
                .up();
        assertThat(pve.get(USER).path("expire").asLong()).isEqualTo(5_000_000_000L);
        assertThat(stack.isSecret("user.keys")).isTrue();
        stack.assertSettled();

        stack.program(program).up();

        assertThat(pve.get(USER)).isEqualTo(bare);
    }

    @ParameterizedTest
    @CsvSource({
        "User,user,ada@pve",
        "Group,group,ops",
        "Role,role,Watch",
        "Acl,toUser,/vms?ada@pve?Watch",
        "Acl,toGroup,/pool/team?ops?Watch",
        "Acl,toToken,/pool/team?ada@pve!ci?Watch",
        "ApiToken,token,ada@pve!ci"
    })
    void oneThatExistsIsImportedAndNeverAdopted(String type, String resource, String id) {
        stack.program(UNLINKED).up("--skip-preview");
        simulator.requests().clear();
        Stack other = newStack()
                .program(Map.of(resource, stack.program().path("resources").path(resource)));

        assertThat(other.failingUp("--skip-preview").errors())
                .contains("pulumi import proxmox:index:%s %s '%s'".formatted(type, resource, id));
        assertThat(other.remove(resource).importResource(resource, type, id).errors())
                .isEmpty();

        other.assertSettled();
        assertThat(simulator.requests().writes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "role,the grant of Watch on /pool/team to the group ops",
        "group,the user ada@pve",
        "user,the API token ada@pve!ci"
    })
    void oneThatIsInUseStays(String resource, String user) {
        stack.program(UNLINKED).up("--skip-preview");
        simulator.requests().clear();

        assertThat(stack.remove(resource).failingUp().errors())
                .contains("cannot be deleted, since it is used by", user);

        assertThat(simulator.requests().writes()).isEmpty();
    }

    @Test
    void aTokensValueStaysAndStaysSecret() {
        declareToken().up();
        String value = stack.text("token.value");
        pve.put(TOKEN, "comment", "By hand");

        stack.set("token.comment", "Ours").up("--refresh");

        assertThat(stack.text("token.value")).isEqualTo(value).startsWith("ada@pve!ci=");
        assertThat(stack.isSecret("token.value")).isTrue();
        assertThat(stack.storedState()).doesNotContain(value.substring(value.indexOf('=') + 1));
    }

    @Test
    void aTokenWorksAfterLostReplies() {
        simulator.faults().on("POST", TOKEN).loseReply().times(2);
        simulator.faults().on("DELETE", TOKEN).loseReply();

        declareToken().up();

        assertTokenWorks();
    }

    @Test
    void aTokenWorksAfterAKill() {
        assertThat(upKilledAfter(
                        declareToken(),
                        1,
                        request -> request.isWrite() && request.path().equals(TOKEN)))
                .isTrue();
        pve.put("/access/acl", "path", "/vms", "roles", "PVEAuditor", "tokens", "ada@pve!ci", "propagate", 0);
        JsonNode grants = pve.get("/access/acl");

        stack.up();

        assertTokenWorks();
        assertThat(pve.get("/access/acl")).containsExactlyInAnyOrderElementsOf(grants);
    }

    @Test
    void aTokenWorksAfterAFailureToMakeItAgain() {
        simulator.faults().on("POST", TOKEN).loseReply();
        simulator.faults().on("DELETE", TOKEN).answer(500, "no quorum");
        declareToken().failingUp();
        stack.refresh();

        assertThat(stack.up().changes()).containsExactly("update token");

        assertTokenWorks();
    }

    @Test
    void aTokenThatIsReplacedUnderItsNameGetsItsGrantsAgain() {
        declareToken()
                .resource("grant", "Acl", "{path: /, role: PVEAuditor, token: '${token.tokenId}'}")
                .up();
        String old = stack.text("token.value");

        stack.option("token", "deleteBeforeReplace", true).up("--replace=token");

        assertTokenWorks();
        assertThat(pve.get("/access/acl").findValuesAsText("ugid")).contains("ada@pve!ci");
        assertThatThrownBy(() -> simulator.client(old).get("/version")).isInstanceOf(RuntimeException.class);
    }

    @Test
    void aUserWithAPasswordIsResumedAndARoleNamesItsImport() {
        stack.resource("user", "User", "{name: ada@pve, password: first secret}");
        upKilledBeforeSaving(stack, "user");
        stack.up();
        assertLogsIn("first secret");
        stack.assertSettled();

        upKilledBeforeSaving((EngineStack) stack.resource("role", "Role", "name: Watch"), "role");

        assertThat(stack.failingUp().errors()).contains("pulumi import proxmox:index:Role role 'Watch'");
    }

    @Test
    void afterAKillAtAnyWriteTheNextRunFinishesOrNamesTheImport() {
        stack.program(UNLINKED).up("--skip-preview");
        List<JsonNode> whole = everything();
        long writes = simulator.requests().writes().stream()
                .filter(write -> write.method().equals("POST") || write.path().equals("/access/acl"))
                .count();
        stack.destroy();

        for (int nth = 1; nth <= writes; nth++) {
            assertThat(upKilledAfter(stack, nth, LoggedRequest::isWrite)).isTrue();
            for (Run run = stack.run("up", "--skip-preview");
                    !run.succeeded();
                    run = stack.run("up", "--skip-preview")) {
                Matcher named = Pattern.compile("pulumi import proxmox:index:(Role|Acl) (\\w+) '(.*)'")
                        .matcher(run.errors());
                assertThat(named.find()).as(run.errors()).isTrue();
                stack.remove(named.group(2));
                assertThat(stack.importResource(named.group(2), named.group(1), named.group(3))
                                .errors())
                        .isEmpty();
                stack.program(UNLINKED);
            }

            assertThat(simulator.client(stack.text("token.value")).get("/pools"))
                    .hasSize(1);
            assertThat(everything()
                            .toString()
                            .replaceAll(" ?\\(Pulumi is still[^)]*\\)", "")
                            .replace("\"comment\":\"\",", "")
                            .replace(",\"comment\":\"\"", ""))
                    .isEqualTo(whole.toString());
            stack.assertSettled();
            stack.destroy();
        }
    }

    @Test
    void aPendingDeleteSparesTheObjectThatTheProgramHasAgain() {
        stack.resource("group", "Group", "name: ops").up();
        simulator.faults().on("DELETE", "/access/groups/ops").answer(500, "no quorum");
        stack.set("group.name", "other").failingUp();

        stack.importResource("again", "Group", "ops");
        stack.up();

        assertThat(pve.get("/access/groups").findValuesAsText("groupid")).containsExactlyInAnyOrder("ops", "other");
        assertThat(stack.resources()).containsExactlyInAnyOrder("group", "again");
    }

    @Test
    void aLoginThatManagesOneGroupManagesItsUsers() {
        pve.post("/access/groups", "groupid", "ops");
        stack.env(
                "PROXMOX_VE_API_TOKEN",
                simulator.token("narrow", "/access/groups/ops", "PVEUserAdmin", "/access/realm/pve", "PVEUserAdmin"));

        declareToken().set("user.groups", List.of("ops")).up();
        assertThat(pve.get(USER).has("comment")).isFalse();
        stack.set("user.comment", "New").up();

        assertThat(stack.remove("user.groups").failingPreview().errors())
                .contains("lacks User.Modify on /access/groups");
        stack.destroy();
    }

    @Test
    void aRoleOwnsOnlyThePrivilegesThatItDeclares() {
        stack.resource("role", "Role", "{name: Watch, privileges: [VM.Audit, Pool.Audit]}")
                .up();
        pve.put("/access/roles/Watch", "privs", "VM.Console", "append", 1);
        stack.assertSettled();

        stack.set("role.privileges", List.of("VM.Audit", "Sys.Audit")).up();

        assertThat(pve.get("/access/roles/Watch").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("VM.Audit", "Sys.Audit", "VM.Console");
    }

    @Test
    void aGrantOnAGuestIsCheckedBeforeItHasAnIdAndOutlivesItsReplacement() {
        pve.post("/access/groups", "groupid", "ops");
        stack.resource("vm", "VirtualMachine", "started: false")
                .resource("grant", "Acl", "{path: '/vms/${vm.vmId}', role: PVEAuditr, group: ops}");
        assertThat(stack.failingPreview().errors()).contains("Did you mean \"PVEAuditor\"?");

        stack.set("vm.vmId", 400)
                .option("vm", "deleteBeforeReplace", true)
                .resource("grant", "Acl", "{path: /vms/400, role: PVEAuditor, group: ops}")
                .option("grant", "dependsOn", List.of("${vm}"))
                .up();
        stack.up("--replace=vm");

        assertThat(pve.get("/access/acl").findValuesAsText("path")).contains("/vms/400");
        stack.assertSettled();
    }

    @Test
    void thePrivilegesThatThePreviewNamesAreEnough() {
        stack.env("PROXMOX_VE_API_TOKEN", simulator.token("narrow")).program(UNLINKED);

        for (Run run = stack.run("preview"); !run.succeeded(); run = stack.run("preview")) {
            runCommandsIn(run.messages().stream()
                    .filter(message -> message.severity().equals("error"))
                    .findFirst()
                    .orElseThrow()
                    .text());
        }

        stack.up();
        stack.assertSettled();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            User     | name: ada                                             | name: "ada" is not valid here
            User     | {name: ada@pve, password: short}                      | password: Proxmox takes 8 to 64 characters
            User     | {name: ada@pam, password: long enough}                | only the passwords of the realm pve
            User     | {name: ada@pve, expire: tomorrow}                     | expire: it is not a date
            User     | {name: ada@pve, groups: [nobody]}                     | groups: the cluster has no group "nobody"
            Role     | name: pveMine                                         | name: Proxmox keeps this name
            Role     | {name: Mine, privileges: [VM.Audi]}                   | Did you mean "VM.Audit"?
            Acl      | {path: /vm/100, role: PVEAuditor, group: ops}         | path: Proxmox has no such ACL path
            Acl      | {path: /, role: PVEAuditor}                           | Give one of user, group and token
            Acl      | {path: /, role: PVEAuditor, user: a@pve, group: ops}  | group: a grant is to one
            Acl      | {path: /, role: PVEAuditor, user: root@pam}           | Proxmox keeps no grant for it
            Acl      | {path: /, role: PVEAuditr, token: pulumi@pve!none}    | Did you mean "PVEAuditor"?
            ApiToken | {user: nobody@pve, name: ci}                          | user: the cluster has no user "nobody@pve"
            """)
    void badInputFailsThePreview(String type, String properties, String message) {
        assertThat(stack.resource("it", type, properties).failingPreview().errors())
                .contains(message);
    }

    @Test
    void anUnknownRealmIsAWarning() {
        assertThat(stack.resource("user", "User", "name: ada@pvee").preview().warnings())
                .contains("no realm \"pvee\"", "Did you mean \"pve\"?");
    }

    @Test
    @Tag("cli")
    void aDriversAccountThroughTheRealCli() {
        List<JsonNode> before = everything();
        Stack real = cli().program(
                        """
                pool: {type: proxmox:Pool, properties: {name: team, comment: Ours}}
                vm: {type: proxmox:VirtualMachine, properties: {pool: "${pool.name}", started: false}}
                role: {type: proxmox:Role, properties: {name: Watch, privileges: [VM.Audit]}}
                user: {type: proxmox:User, properties: {name: ada@pve}}
                token: {type: proxmox:ApiToken, properties: {user: "${user.name}", name: ci, privilegeSeparation: false}}
                grant: {type: proxmox:Acl, properties: {path: "/pool/${pool.name}", role: "${role.name}", user: "${user.name}"}}
                """);

        assertThat(real.up().warnings()).isEmpty();

        String value = real.text("token.value");
        assertThat(simulator.client(value).get("/cluster/resources", "type", "vm"))
                .hasSize(1);
        assertThat(real.storedState()).doesNotContain(value);
        assertThat(pve.get("/pools").findValuesAsText("comment")).containsExactly("Ours");
        assertThat(real.preview("--refresh").changes()).allMatch(step -> step.startsWith("refresh"));
        real.destroy();
        assertThat(everything()).isEqualTo(before);
    }

    private Stack declareToken() {
        return stack.resource("user", "User", "name: ada@pve")
                .resource("token", "ApiToken", "{user: '${user.name}', name: ci}");
    }

    private void assertTokenWorks() {
        assertThat(simulator.client(stack.text("token.value")).get("/version").has("release"))
                .isTrue();
        assertThat(pve.get(TOKEN).has("comment")).isFalse();
        stack.assertSettled();
    }

    private void assertLogsIn(String password) {
        assertThat(pve.post("/access/ticket", "username", "ada@pve", "password", password)
                        .has("ticket"))
                .isTrue();
    }

    private List<JsonNode> everything() {
        return Stream.of("/access/users", "/access/groups", "/access/roles", "/access/acl", "/pools")
                .map(pve::get)
                .toList();
    }
}
