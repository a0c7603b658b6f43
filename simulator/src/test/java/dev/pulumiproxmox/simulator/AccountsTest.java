package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Users, groups, roles and tokens that are made through the API decide who may do what. */
class AccountsTest extends SimulatorFixture {
    private static final String USER = "/access/users/al@pve";
    private static final String TOKEN = USER + "/token/ci";

    private ApiClient ci;

    @BeforeEach
    void makeAccount() {
        admin.post("/access/groups", "groupid", "ops");
        admin.post("/access/roles", "roleid", "Pools", "privs", "Pool.Allocate");
        admin.post("/access/users", "userid", "al@pve", "groups", "ops");
        admin.put("/access/acl", "path", "/pool", "roles", "Pools", "groups", "ops");
        ci = clientOf(admin.post(TOKEN, "privsep", false));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            /access/users/al@pve          | comment=x                                | accepted
            /access/users/al@pve          | groups=                                  | 403
            /access/users/al@pve          | enable=0                                 | 401
            /access/users/al@pve          | expire=1                                 | 401
            /access/users/al@pve/token/ci | expire=1                                 | 401
            /access/users/al@pve/token/ci | regenerate=1                             | 401
            /access/users/al@pve/token/ci | privsep=1                                | 403
            /access/roles/Pools           | privs=Pool.Audit                         | 403
            /access/roles/Pools           | privs=Pool.Audit append=1                | accepted
            /access/acl                   | path=/pool roles=PVEAuditor users=al@pve | 403
            /access/acl                   | path=/ roles=NoAccess users=al@pve       | accepted
            """)
    void anEditTakesEffect(String path, String edit, String expected) {
        admin.put(path, params(edit));

        assertThat(makePool(ci)).startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource({"/access/groups/ops, 403", "/access/roles/Pools, 403", TOKEN + ", 401", USER + ", 401"})
    void aDeleteTakesEffect(String path, String expected) {
        admin.delete(path);

        assertThat(makePool(ci)).startsWith(expected);
    }

    @Test
    void aNewUserOfAnOldNameHasNeitherItsTokensNorItsGrants() {
        admin.put("/access/acl", "path", "/", "roles", "PVEAuditor", "users", "al@pve", "tokens", "al@pve!ci");
        admin.delete(USER);
        admin.post("/access/users", "userid", "al@pve");

        assertThat(admin.get(USER + "/token")).isEmpty();
        assertThat(admin.get("/access/acl").findValuesAsText("ugid")).containsExactlyInAnyOrder(Simulator.USER, "ops");
    }

    @Test
    void aManagerOfAGroupSeesAndMakesOnlyItsMembers() {
        ApiClient manager = simulator.client(
                simulator.token("manager", "/access/groups/ops", "PVEUserAdmin", "/access/realm", "PVEUserAdmin"));

        manager.post("/access/users", "userid", "bo@pve", "groups", "ops");

        assertThat(manager.get("/access/users").findValuesAsText("userid")).isEqualTo(List.of("al@pve", "bo@pve"));
        assertThat(outcome(() -> manager.post("/access/users", "userid", "cy@pve")))
                .contains("/access/groups, User.Modify");
    }

    private ApiClient clientOf(JsonNode token) {
        return simulator.client(
                token.path("full-tokenid").asText() + "=" + token.path("value").asText());
    }

    private static String makePool(ApiClient client) {
        return outcome(() -> client.post("/pools", "poolid", "new"));
    }
}
