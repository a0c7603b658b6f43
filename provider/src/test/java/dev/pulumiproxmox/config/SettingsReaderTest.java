package dev.pulumiproxmox.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pulumiproxmox.pve.ClientSettings;
import dev.pulumiproxmox.pve.Credentials;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SettingsReaderTest {
    private static final Map<String, String> BPG =
            Map.of("PROXMOX_VE_ENDPOINT", "pve1", "PROXMOX_VE_API_TOKEN", "env@pve!t=s");
    private static final String FINGERPRINT = "AB:".repeat(31) + "AB";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            pve1                                    | https://pve1:8006
            ' PVE1.example.com:8443/ '              | https://pve1.example.com:8443
            192.0.2.11                              | https://192.0.2.11:8006
            2001:db8::1                             | https://[2001:db8::1]:8006
            [2001:db8::1]:443                       | https://[2001:db8::1]:443
            HTTPS://pve1:8006/api2/json/            | https://pve1:8006
            https://pve1:8006/#v1:0:18:4:::::::     | https://pve1:8006
            https://gate.example.com/Lab/api2/json  | https://gate.example.com/Lab
            """)
    void endpointsAreTakenAsWritten(String typed, String meant) {
        assertThat(read(Map.of("endpoint", typed), BPG).endpoints()).containsExactly(URI.create(meant));
    }

    static Stream<Arguments> logins() {
        var both =
                Map.of("PM_API_TOKEN_ID", "t@pve!a", "PM_API_TOKEN_SECRET", "s\n", "PM_USER", "u@pve", "PM_PASS", "p");
        return Stream.of(
                arguments(Map.of(), both, new Credentials.Token("t@pve!a", "s")),
                arguments(Map.of("username", "me@pam"), both, new Credentials.Password("me@pam", "p")),
                arguments(
                        Map.of("apiToken", "PVEAPIToken=a@b.c@ldap!x=y\r\n"),
                        both,
                        new Credentials.Token("a@b.c@ldap!x", "y")),
                arguments(
                        Map.of(),
                        Map.of(
                                "PROXMOX_VE_API_TOKEN",
                                "",
                                "PROXMOX_VE_USERNAME",
                                "u@pve",
                                "PROXMOX_VE_PASSWORD",
                                " p w\n"),
                        new Credentials.Password("u@pve", " p w")));
    }

    @ParameterizedTest
    @MethodSource("logins")
    void theProgramBeatsTheEnvironmentAndATokenBeatsAPassword(
            Map<String, Object> config, Map<String, String> environment, Credentials expected) {
        var all = new HashMap<>(environment);
        all.put("PM_API_URL", "pve1");
        assertThat(read(config, all).credentials()).isEqualTo(expected);
    }

    @Test
    void aFingerprintInAnySpellingBeatsInsecure() {
        var environment = new HashMap<>(BPG);
        environment.put("PM_TLS_INSECURE", "True");
        assertThat(read(Map.of(), environment).trust().insecure()).isTrue();
        var trust = read(
                        Map.of("tlsFingerprints", List.of("ab".repeat(32), "sha256 Fingerprint=" + FINGERPRINT + "\n")),
                        environment)
                .trust();
        assertThat(trust.fingerprints()).containsExactly(FINGERPRINT);
        assertThat(trust.insecure()).isFalse();
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments(Map.of("endpoint", "ssh://pve1"), "endpoint: it is not a host or a URL. Write it as pve1"),
                arguments(Map.of("endpoint", "pve1:80060"), "endpoint: it has a port outside 1 to 65535."),
                arguments(Map.of("endpoint", "https://root:hunter2@pve1"), "endpoint: it holds a login."),
                arguments(Map.of("fallbackEndpoints", List.of("a", "b c")), "fallbackEndpoints[1]: it is not a host"),
                arguments(Map.of("apiToken", "hunter2"), "apiToken: it is not of the form user@realm!id=secret."),
                arguments(Map.of("apiToken", "a@b!c=d", "password", "hunter2"), "apiToken: it excludes password."),
                arguments(Map.of("username", "root", "password", "hunter2"), "username: it lacks a realm."),
                arguments(Map.of("username", "a@pve!b"), "username: it names an API token."),
                arguments(Map.of("username", "a@pve"), "password: username needs one."),
                arguments(Map.of("tlsFingerprints", List.of("AB:CD")), "tlsFingerprints[0]: it is not a SHA-256"),
                arguments(Map.of("caCertificate", "/etc/ca.pem"), "caCertificate: it holds no PEM certificate."),
                arguments(
                        Map.of("caCertificate", "-----BEGIN CERTIFICATE-----\nAA"),
                        "caCertificate: it holds a damaged"),
                arguments(Map.of("headers", Map.of("A", "hunter2\r\nB: c")), "headers.A: it holds a line break"),
                arguments(Map.of("headers", Map.of("A: hunter2", "")), "headers: a key is not a header's name."),
                arguments(
                        Map.of("headers", Map.of("authorization", "x")),
                        "headers.authorization: it would take the place"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultNamesItsPropertyAndNoSecret(Map<String, Object> config, String message) {
        assertThatThrownBy(() -> read(config, BPG))
                .hasMessageStartingWith(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void allThatIsMissingOrWrongComesAtOnce() {
        assertThatThrownBy(() -> read(Map.of(), Map.of("PROXMOX_VE_INSECURE", "maybe")))
                .hasMessage(
                        """
                endpoint: the provider does not know where Proxmox is. Run `pulumi config set proxmox:endpoint \
                pve1.example.com`, or set PROXMOX_VE_ENDPOINT.
                apiToken: the provider has no credentials. Run `pulumi config set --secret proxmox:apiToken`, set \
                PROXMOX_VE_API_TOKEN, or give both username and password.
                insecure: the value of PROXMOX_VE_INSECURE is not a boolean. Use true or false.""");
    }

    @SuppressWarnings("unchecked")
    private static ClientSettings read(Map<String, ?> given, Map<String, String> environment) {
        var config = new ProviderConfig(
                (String) given.get("endpoint"),
                (List<String>) given.get("fallbackEndpoints"),
                (String) given.get("apiToken"),
                (String) given.get("username"),
                (String) given.get("password"),
                (List<String>) given.get("tlsFingerprints"),
                (String) given.get("caCertificate"),
                null,
                (Map<String, String>) given.get("headers"),
                null,
                null,
                null);
        return new SettingsReader(config, environment).read();
    }
}
