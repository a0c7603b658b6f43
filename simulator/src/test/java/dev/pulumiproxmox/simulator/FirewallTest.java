package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FirewallTest extends SimulatorFixture {
    private static final String FIREWALL = "/cluster/firewall";

    @ParameterizedTest
    @CsvSource({"0, 2, b a c", "0, 1, a b c", "2, 0, c a b", "1, 99, a c b"})
    void aRuleMovesBeforeTheOneAtItsTarget(int from, int to, String expected) {
        for (String comment : List.of("c", "b", "a")) {
            admin.post(FIREWALL + "/rules", params("type=in action=ACCEPT pos=9 comment=" + comment));
        }

        admin.put(FIREWALL + "/rules/" + from, "moveto", to);

        assertThat(String.join(" ", admin.get(FIREWALL + "/rules").findValuesAsText("comment")))
                .isEqualTo(expected);
        assertThat(admin.get(FIREWALL + "/rules").findValuesAsText("enable")).containsOnly("0");
    }

    @ParameterizedTest
    @CsvSource({
        "192.0.2.5/32, 192.0.2.5",
        "10.1.2.3/8, 10.0.0.0/8",
        "2001:DB8:0::1/64, 2001:db8::/64",
        "FD00:0::1, FD00:0::1"
    })
    void respellsAnEntryOfAnIpSet(String sent, String stored) {
        admin.post(FIREWALL + "/ipset", "name", "Admins");

        admin.post(FIREWALL + "/ipset/admins", "cidr", sent);

        assertThat(admin.get(FIREWALL + "/ipset/admins").findValuesAsText("cidr"))
                .containsExactly(stored);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            macro=ssh proto=udp          | proto: parameter 'proto' already define in macro (value = 'tcp')
            proto=gre dport=22           | dport: protocol 'gre' does not support ports
            proto=icmp source=fd00::1    | source: detected mixed ipv4/ipv6 addresses in rule
            source=10.0.0.1-10.0.0.9,::1 | detected mixed ipv4/ipv6 addresses in address list
            source=10.0.0.1/8            | invalid IP address: Invalid prefix
            """)
    void refusesARuleThatMakesNoSense(String settings, String error) {
        assertThat(outcome(() -> admin.post(FIREWALL + "/rules", params("type=in action=ACCEPT " + settings))))
                .contains(error);
    }

    @Test
    void aCloneInheritsTheFirewallAndADestroyRemovesIt() {
        create("cores=1");
        admin.post(VM + "/firewall/rules", params("type=in action=DROP"));

        admin.post(VM + "/clone", "newid", 101);
        admin.delete(VM);

        assertThat(admin.get(QEMU + "/101/firewall/rules")).hasSize(1);
        assertThat(admin.get(VM + "/firewall/rules")).isEmpty();
    }
}
