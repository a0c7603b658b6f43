package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.Trust;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads which certificates to trust. The program takes precedence over the environment, and any way to verify takes
 * precedence over {@code insecure}.
 */
record TlsSettings(ProviderConfig config, Map<String, String> environment, Problems problems) {
    Trust read() {
        Set<String> fingerprints = fingerprintSettings()
                .flatMap(setting -> fingerprint(setting).stream())
                .collect(Collectors.toSet());
        List<X509Certificate> authorities = ConfigValue.find("caCertificate", config.caCertificate(), environment)
                .flatMap(this::authorities)
                .orElse(List.of());
        boolean verifies = !fingerprints.isEmpty() || !authorities.isEmpty();
        if (verifies && Boolean.TRUE.equals(config.insecure())) {
            problems.warning(
                    PropertyPath.of("insecure"),
                    "it has no effect beside tlsFingerprints or caCertificate",
                    "Remove it");
        }
        return new Trust(fingerprints, authorities, !verifies && insecure());
    }

    private Stream<ConfigValue> fingerprintSettings() {
        List<String> declared = config.tlsFingerprints();
        PropertyPath path = PropertyPath.of("tlsFingerprints");
        if (declared != null) {
            return IntStream.range(0, declared.size())
                    .mapToObj(i -> new ConfigValue(path.index(i), declared.get(i), null));
        }
        if (Boolean.TRUE.equals(config.insecure()) || config.caCertificate() != null) return Stream.of();
        return ConfigValue.find("tlsFingerprints", null, environment, "PROXMOX_VE_TLS_FINGERPRINT").stream()
                .flatMap(all -> Stream.of(all.text().split("[,;\\n]"))
                        .filter(one -> !one.isBlank())
                        .map(one -> new ConfigValue(path, one, all.variable())));
    }

    /** Also takes the line that {@code openssl x509 -fingerprint -sha256} prints. */
    private Optional<String> fingerprint(ConfigValue setting) {
        String digits = setting.text()
                .replaceFirst("(?i)^sha-?256( fingerprint)?[:=]", "")
                .replaceAll("[:\\s]", "");
        if (!digits.matches("\\p{XDigit}{64}")) {
            return setting.refuse(
                    problems,
                    "is not a SHA-256 fingerprint",
                    "Copy its 32 pairs of hexadecimal digits from the node's System > Certificates");
        }
        return Optional.of(HexFormat.ofDelimiter(":")
                .withUpperCase()
                .formatHex(HexFormat.of().parseHex(digits)));
    }

    private Optional<List<X509Certificate>> authorities(ConfigValue setting) {
        String fix = "Give the text from -----BEGIN CERTIFICATE----- to its END line, not the file's path";
        if (!setting.text().contains("-----BEGIN CERTIFICATE-----")) {
            return setting.refuse(problems, "holds no PEM certificate", fix);
        }
        try {
            var pem = new ByteArrayInputStream(setting.text().getBytes(StandardCharsets.UTF_8));
            return Optional.of(CertificateFactory.getInstance("X.509").generateCertificates(pem).stream()
                    .map(X509Certificate.class::cast)
                    .toList());
        } catch (CertificateException e) {
            return setting.refuse(problems, "holds a damaged certificate", fix);
        }
    }

    private boolean insecure() {
        if (config.insecure() != null) return config.insecure();
        return ConfigValue.find("insecure", null, environment, "PROXMOX_VE_INSECURE", "PM_TLS_INSECURE")
                .flatMap(setting -> setting.asBoolean(problems))
                .orElse(false);
    }
}
