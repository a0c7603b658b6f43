package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            https://pve.example:8006     |                    | true
            https://pve.example:8006     | *                  | false
            https://pve.example:8006     | other, PVE.example | false
            https://pve.example:8006     | .example           | false
            https://pve.example:8006     | *.example          | false
            https://pve.example:8006     | ample              | true
            https://pve.example:8006     | pve.example:8006   | false
            https://pve.example:8006     | pve.example:443    | true
            https://192.0.2.11:8006      | 192.0.2.0/24       | false
            https://192.0.2.11:8006      | 192.0.2.0/29       | true
            https://192.0.2.11:8006      | 0.0.0.0/0          | false
            https://[2001:db8::1]:8006   | 0.0.0.0/0          | true
            https://[2001:db8::1]:8006   | 2001:db8::/32      | false
            https://[2001:db8::1]:8006   | 2001:db8::1        | false
            https://[2001:db8::1]:8006   | 192.0.2.0/24       | true
            https://127.0.0.1:8006       |                    | false
            https://localhost            |                    | false
            http://pve.example           |                    | false
            """)
    void theVariablesDecide(URI url, String noProxy, boolean proxied) {
        var proxies =
                new Proxies(Map.of("https_proxy", "proxy.example:3128", "NO_PROXY", noProxy == null ? "" : noProxy));
        assertThat(proxies.forUrl(url))
                .isEqualTo(proxied ? Optional.of(URI.create("http://proxy.example:3128")) : Optional.empty());
    }

    @Test
    void anUnusableProxyIsNamedWithoutItsPassword() {
        var proxies = new Proxies(Map.of("ALL_PROXY", "ftp://me:hunter2@proxy.example"));
        assertThatThrownBy(() -> proxies.forUrl(URI.create("https://pve.example")))
                .hasMessageStartingWith("ALL_PROXY is not a proxy")
                .hasMessageNotContaining("hunter2");
    }
}
