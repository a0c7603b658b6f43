package dev.pulumiproxmox.cloudinit;

import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.pulumiproxmox.cloudinit.SeedContext.Inherited;
import dev.pulumiproxmox.protocol.model.Problem;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.yaml.snakeyaml.Yaml;

/** Content as a program would write it, and the contexts that the tests share. */
final class Samples {
    static final String ALICE =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAitfaVnJ8jeSdvuGckj/PdvwPALiFpFdbZbmSwZcs7s alice@example";
    static final String BOB =
            "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIF+LJ2ZY+n0uL2ILQlecYbAws59idQZHcw83W5tjlt8F bob@example";
    static final String TALOS = "version: v1alpha1\nmachine:\n  type: worker\ncluster:\n  clusterName: lab\n";
    static final String IGNITION = "{\"ignition\": {\"version\": \"3.4.0\"}}";
    static final String POWERSHELL = "#ps1_sysnative\r\nSet-Content C:\\ready.txt 'ü'\r\n";
    static final String JINJA = "## template: jinja\n#cloud-config\nruncmd:\n  - echo {{ v1.local_hostname }} >/ran\n";
    static final String MIME =
            """
            Content-Type: multipart/mixed; boundary="own"
            MIME-Version: 1.0

            --own
            Content-Type: text/cloud-config

            #cloud-config
            packages: [git]
            --own
            Content-Type: text/x-shellscript

            #!/bin/sh
            echo mime >/ran
            --own--
            """;

    static final String UUID = "0f8fad5b-d9cb-469f-a165-70867728950e";
    static final Map<String, String> MACS = Map.of("net0", "BC:24:11:00:00:01", "net1", "52:54:00:12:34:56");
    static final SeedContext LINUX = new SeedContext(UUID, "web-1", false, MACS, Inherited.NOTHING);
    static final SeedContext WINDOWS = new SeedContext(UUID, "web-1", true, MACS, Inherited.NOTHING);

    /** Every typed property, as the inside of a YAML flow mapping. */
    static final String TYPED =
            """
            hostname: web.example.com, user: ops, password: hunter2, sshKeys: ["%s"], packages: [curl],
            installGuestAgent: true, dnsServers: [192.0.2.53], searchDomains: [example.com], networks: {
              net0: {ipv4: 192.0.2.10/24, gateway4: 192.0.2.1, ipv6: "2001:db8::10/64", gateway6: "2001:db8::1"},
              net1: {ipv4: dhcp, ipv6: auto}}"""
                    .formatted(ALICE);

    static final ObjectMapper JSON = JsonMapper.builder()
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .build();

    private Samples() {}

    /** The inside of a YAML flow mapping, then names and values that would be awkward to quote. */
    static CloudInitContent content(String yaml, Object... more) {
        Map<Object, Object> fields = new LinkedHashMap<>(yaml("{" + yaml + "}"));
        for (int i = 0; i < more.length; i += 2) {
            fields.put(more[i], more[i + 1]);
        }
        return JSON.convertValue(fields, CloudInitContent.class);
    }

    static CloudInitContent userData(String text) {
        return content("", "userData", text);
    }

    static Map<String, Object> yaml(String text) {
        return new Yaml().load(text);
    }

    /** Checks as a Linux VM does. */
    static Problems check(CloudInitContent content, String... unknown) {
        return check(content, false, unknown);
    }

    static Problems check(CloudInitContent content, boolean windows, String... unknown) {
        Problems problems = new Problems();
        Predicate<PropertyPath> isUnknown = path -> List.of(unknown).contains(path.toString());
        ContentCheck.check(content, PropertyPath.ROOT, isUnknown, problems);
        ContentCheck.checkForGuest(content, windows, PropertyPath.ROOT, isUnknown, problems);
        return problems;
    }

    static List<String> messages(List<Problem> problems) {
        return problems.stream().map(Problem::message).toList();
    }
}
