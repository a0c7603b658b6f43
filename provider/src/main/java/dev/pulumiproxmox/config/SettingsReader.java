package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ClientSettings;
import dev.pulumiproxmox.pve.Credentials;
import dev.pulumiproxmox.pve.Proxies;
import dev.pulumiproxmox.pve.Trust;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Turns the configuration and the environment into a client's settings, and reports all that is wrong with them. */
record SettingsReader(ProviderConfig config, Map<String, String> environment) {
    private static final int DEFAULT_TASKS_PER_NODE = 4;

    /** Reports what is given and wrong, but not what is missing: the environment may supply it. */
    void check(Problems problems) {
        endpoints(problems);
        headers(new Logins(config, environment, problems).read(), problems);
        new TlsSettings(config, environment, problems).read();
    }

    /** @throws dev.pulumiproxmox.protocol.model.UserError with everything that is wrong or missing */
    ClientSettings read() {
        var problems = new Problems();
        boolean environmentOnly = ConfigValue.find("endpoint", null, environment, "PROXMOX_VE_ENVIRONMENT_ONLY")
                .flatMap(setting -> setting.asBoolean(problems))
                .orElse(false);
        problems.throwIfErrors();
        return new SettingsReader(environmentOnly ? config.withoutConnection() : config, environment).readAll();
    }

    private ClientSettings readAll() {
        var problems = new Problems();
        if (endpoint().isEmpty()) {
            problems.error(
                    PropertyPath.of("endpoint"),
                    "the provider does not know where Proxmox is",
                    "Run `pulumi config set proxmox:endpoint pve1.example.com`, or set PROXMOX_VE_ENDPOINT");
        }
        List<URI> endpoints = endpoints(problems);
        int errorsBefore = problems.errors().size();
        Optional<Credentials> credentials = new Logins(config, environment, problems).read();
        if (credentials.isEmpty() && problems.errors().size() == errorsBefore) reportMissingLogin(problems);
        Map<String, String> headers = headers(credentials, problems);
        Trust trust = new TlsSettings(config, environment, problems).read();
        var proxies = new Proxies(environment);
        try {
            endpoints.forEach(proxies::forUrl);
        } catch (IllegalArgumentException unusable) {
            problems.error(PropertyPath.ROOT, String.valueOf(unusable.getMessage()), "");
        }
        problems.throwIfErrors();
        int tasks = Objects.requireNonNullElse(config.maxTasksPerNode(), DEFAULT_TASKS_PER_NODE);
        return new ClientSettings(endpoints, credentials.orElseThrow(), trust, headers, proxies, tasks);
    }

    boolean skipsUnreachableNodes() {
        var problems = new Problems();
        boolean skips = Optional.ofNullable(config.skipUnreachableNodes())
                .or(() -> ConfigValue.find(
                                "skipUnreachableNodes", null, environment, "PROXMOX_VE_SKIP_UNREACHABLE_NODES")
                        .flatMap(setting -> setting.asBoolean(problems)))
                .orElse(false);
        problems.throwIfErrors();
        return skips;
    }

    private void reportMissingLogin(Problems problems) {
        if (config.username() != null) {
            problems.error(
                    PropertyPath.of("password"),
                    "username needs one",
                    "Run `pulumi config set --secret proxmox:password`, or set PROXMOX_VE_PASSWORD");
        } else if (config.password() != null) {
            problems.error(
                    PropertyPath.of("username"),
                    "password needs one",
                    "Run `pulumi config set proxmox:username user@realm`, or set PROXMOX_VE_USERNAME");
        } else {
            problems.error(
                    PropertyPath.of("apiToken"),
                    "the provider has no credentials",
                    "Run `pulumi config set --secret proxmox:apiToken`, set PROXMOX_VE_API_TOKEN, or give both username "
                            + "and password");
        }
    }

    private Optional<ConfigValue> endpoint() {
        return ConfigValue.find("endpoint", config.endpoint(), environment, "PROXMOX_VE_ENDPOINT", "PM_API_URL");
    }

    private List<URI> endpoints(Problems problems) {
        List<ConfigValue> settings = new ArrayList<>(endpoint().stream().toList());
        List<String> fallbacks = Objects.requireNonNullElse(config.fallbackEndpoints(), List.of());
        for (int i = 0; i < fallbacks.size(); i++) {
            settings.add(new ConfigValue(PropertyPath.of("fallbackEndpoints").index(i), fallbacks.get(i), null));
        }
        return settings.stream()
                .flatMap(setting -> Endpoints.parse(setting, problems).stream())
                .distinct()
                .toList();
    }

    private Map<String, String> headers(Optional<Credentials> credentials, Problems problems) {
        Map<String, String> headers = new LinkedHashMap<>();
        boolean token = credentials.filter(Credentials.Token.class::isInstance).isPresent();
        Objects.requireNonNullElse(config.headers(), Map.<String, String>of()).forEach((name, value) -> {
            var setting = new ConfigValue(PropertyPath.of("headers", name), value, null);
            if (!name.matches("[\\w!#$%&'*+.^`|~-]+")) {
                // The name may be a whole "Name: value" line with a secret, so the message does not repeat it.
                problems.error(
                        PropertyPath.of("headers"), "a key is not a header's name", "Use letters, digits and hyphens");
            } else if (name.matches("(?i)content-(length|type)|transfer-encoding|connection|accept-encoding")) {
                setting.refuse(problems, "is the provider's own to set", "Remove it");
            } else if (token && name.equalsIgnoreCase("Authorization")) {
                setting.refuse(
                        problems,
                        "would take the place of apiToken",
                        "Have the proxy read another header, or log in with username and password");
            } else if (!setting.text().matches("[\\t -~]*")) {
                setting.refuse(problems, "holds a line break or a character outside ASCII", "Encode the value");
            } else {
                headers.put(name, setting.text());
            }
        });
        return headers;
    }
}
