package dev.pulumiproxmox.objects.firewall;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.pulumiproxmox.net.IpAddresses;
import dev.pulumiproxmox.objects.ObjectConfig;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiAccessTest {
    /** The node is 192.0.2.11/24. A dash is a source that is not known. Rules have semicolons between them. */
    @ParameterizedTest(name = "from {0}: {1}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            192.0.2.50   | ''                                                       | true
            10.9.9.9     | ''                                                       | true
            10.1.1.1     | ''                                                       | false
            -            | ''                                                       | true
            10.1.1.1     | action=ACCEPT proto=tcp dport=22,8000:8010               | true
            10.1.1.1     | action=ACCEPT proto=tcp dport=8006 enable=0              | false
            10.1.1.1     | action=ACCEPT proto=udp dport=8006                       | false
            10.1.1.1     | action=ACCEPT type=out                                   | false
            10.1.1.1     | action=ACCEPT macro=SSH                                  | false
            10.1.1.1     | action=ACCEPT source=10.2.0.0/16                         | false
            10.1.1.1     | action=ACCEPT source=10.1.1.0-10.1.1.9                   | true
            10.1.1.1     | action=ACCEPT source=dc/office                           | true
            10.1.1.1     | action=ACCEPT source=+admins                             | true
            10.1.1.7     | action=ACCEPT source=+admins                             | false
            10.1.1.1     | action=ACCEPT source=+unknown                            | true
            10.1.1.1     | type=group action=api                                    | true
            192.0.2.50   | action=DROP; action=ACCEPT                               | false
            192.0.2.50   | action=DROP dest=192.0.2.11                              | false
            192.0.2.50   | action=DROP iface=vmbr9                                  | true
            -            | action=REJECT proto=tcp dport=8006                       | false
            -            | action=ACCEPT source=10.2.0.0/16; action=DROP            | true
            """)
    void tellsWhetherAConnectionGetsIn(String source, String rules, boolean getsIn) {
        Map<String, String> cluster = Map.of(
                "/cluster/firewall/options", "enable=1",
                "/cluster/firewall/rules", rules,
                "/cluster/firewall/aliases/office", "cidr=10.1.0.0/16",
                "/cluster/firewall/ipset/admins", "cidr=dc/office; cidr=10.1.1.7 nomatch=1",
                "/cluster/firewall/ipset/management", "cidr=10.9.9.9",
                "/cluster/firewall/groups/api", "action=ACCEPT proto=tcp dport=8006",
                "/nodes/pve1/firewall/rules", "",
                "/nodes/pve1/network", "cidr=192.0.2.11/24");
        ApiAccess access = new ApiAccess(
                path -> Optional.ofNullable(cluster.get(path.toString())).map(ApiAccessTest::rows),
                IpAddresses.parse(source).orElse(null));

        assertThat(access.obstacle("pve1", IpAddresses.parse("192.0.2.11")).isEmpty())
                .isEqualTo(getsIn);
    }

    private static List<ObjectConfig> rows(String text) {
        return Splitter.on(';')
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(text)
                .map(row -> ObjectConfig.of(
                        Splitter.on(' ').withKeyValueSeparator('=').split(row)))
                .map(row -> row.has("type") ? row : row.with("type", "in"))
                .toList();
    }
}
