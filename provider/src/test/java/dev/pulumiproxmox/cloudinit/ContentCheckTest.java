package dev.pulumiproxmox.cloudinit;

import static dev.pulumiproxmox.cloudinit.Samples.ALICE;
import static dev.pulumiproxmox.cloudinit.Samples.check;
import static dev.pulumiproxmox.cloudinit.Samples.content;
import static dev.pulumiproxmox.cloudinit.Samples.messages;
import static dev.pulumiproxmox.cloudinit.Samples.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContentCheckTest {

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            hostname: web_1 | hostname: it is not a valid host name. Use letters, digits and inner hyphens, with at most 63 between two dots.
            hostname: a..b | hostname: it is not a valid host name
            user: 'a:b' | user: it is not a valid user name
            user: two words | user: it is not a valid user name
            instanceId: ../etc | instanceId: it cannot serve as an instance id
            password: "hunter2\\n" | password: it holds a line break
            password: $y$j9T$abcdefgh$abcdefghijklmnopqrstuvwxyz | password: cloud-init takes this kind of hash only for a named user
            packages: [git, curl wget] | packages[1]: it is not the name of one package
            packages: [--purge] | packages[0]: it is not the name of one package
            sshKeys: [~/.ssh/id_ed25519.pub] | sshKeys[0]: it is not an OpenSSH public key. Give the whole text of a .pub file, one key a line.
            sshKeys: [ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAitfaVn] | sshKeys[0]: it holds a key that is cut short or damaged
            sshKeys: ["# mine\\n\\nssh-rsa AAAA"] | sshKeys[0]: line 3 holds a key that is cut short or damaged
            sshKeys: [''] | sshKeys[0]: it holds no key
            sshKeys: ["\\uFEFF\\r\\n"] | sshKeys[0]: it holds no key
            sshKeys: ["# nobody yet\\n"] | sshKeys[0]: it holds no key
            sshKeys: [-----BEGIN OPENSSH PRIVATE KEY-----] | sshKeys[0]: it is a private key
            sshKeys: [---- BEGIN SSH2 PUBLIC KEY ----] | sshKeys[0]: it is not in OpenSSH's one-line format
            networks: {net0: {ipv4: 192.0.2.10}} | networks.net0.ipv4: the address has no prefix length. Add it, as in 192.0.2.10/24.
            networks: {net0: {ipv4: 192.0.2.300/24}} | networks.net0.ipv4: it is not an IPv4 address with a prefix length
            networks: {net0: {ipv4: 192.0.2.010/24}} | networks.net0.ipv4: it is not an IPv4 address
            networks: {net0: {ipv4: 192.0.2.10/33}} | networks.net0.ipv4: it is not an IPv4 address
            networks: {net0: {ipv4: auto}} | networks.net0.ipv4: it is not an IPv4 address
            networks: {net0: {ipv4: '::ffff:192.0.2.1/24'}} | networks.net0.ipv4: it is not an IPv4 address
            networks: {net0: {ipv6: 192.0.2.10/24}} | networks.net0.ipv6: it is not an IPv6 address
            networks: {net0: {ipv4: 192.0.2.0/24}} | networks.net0.ipv4: it is the first or the last address
            networks: {net0: {ipv4: 192.0.2.255/24}} | networks.net0.ipv4: it is the first or the last address
            networks: {net0: {ipv4: dhcp, gateway4: 192.0.2.1}} | networks.net0.gateway4: a gateway needs a static address
            networks: {net0: {gateway6: 'fe80::1'}} | networks.net0.gateway6: a gateway needs a static address
            networks: {net0: {ipv4: 192.0.2.9/24, gateway4: 192.0.2.1/24}} | networks.net0.gateway4: it is not an IPv4 address
            networks: {net0: {ipv4: 192.0.2.9/24, gateway4: 192.0.2.9}} | networks.net0.gateway4: it is the guest's own address
            networks: {net0: {ipv4: 192.0.2.9/24}, net1: {ipv4: 192.0.2.9/25}} | networks.net1.ipv4: net0 has the same address
            networks: {net0: {mac: '01:00:5e:00:00:01'}} | networks.net0.mac: it is not a unicast MAC address
            networks: {net0: {mac: 'BC:24:11:00:00:01'}, net1: {mac: bc-24-11-00-00-01}} | networks.net1.mac: net0 has the same MAC
            dnsServers: [dns.example.com] | dnsServers[0]: it is not an IP address
            searchDomains: [a.example b.example] | searchDomains[0]: it is not a domain name
            networkData: 'version: 2', dnsServers: [192.0.2.53] | dnsServers: it would be lost, because networkData replaces
            networkData: 'version: 2', networks: {net0: {}} | networks: it would be lost
            metaData: 'instance-id: a', hostname: web | hostname: it would be lost, because metaData replaces
            metaData: 'instance-id: a', rerunOnChange: true | rerunOnChange: it would be lost
            metaData: just text | metaData: the YAML is not a mapping
            format: configdrive, networkData: 'version: 2' | networkData: a ConfigDrive needs a JSON object here
            format: configdrive, metaData: "{\\n uuid }" | metaData: the JSON does not parse at line 2
            format: configdrive, vendorData: '{"a": }' | vendorData: the JSON does not parse at line 1
            vendorData: 'packages: [git]' | vendorData: it has no #cloud-config header
            userData: "#cloud-config\\npackages:\\n", installGuestAgent: true | installGuestAgent: it cannot be added to packages on line 2 of userData, which is not a list
            userData: "#cloud-config\\nusers: ann", password: pw | password: it cannot be added to users on line 2
            userData: "#cloud-config\\nuser: ann", user: ops | user: line 2 of userData gives the default user another name
            userData: "#cloud-config\\nuser: {name: ann}", user: ops | user: line 2 of userData gives the default user another name
            userData: "#cloud-config\\npassword: a", password: pw | password: line 2 of userData sets the same user's password
            userData: "#cloud-config\\nchpasswd: {users: []}", password: pw | password: cloud-init ignores it beside the chpasswd list
            userData: "#cloud-config\\nuser: {lock_passwd: true}", user: ops, password: pw | password: line 2 of userData locks
            userData: "#cloud-config\\nusers: [default, {name: ops, lock-passwd: yes}]", user: ops, password: pw | password: line 2 of userData locks
            userData: "#cloud-config\\nusers: [{name: ops, hashed_passwd: x}]", user: ops, password: pw | password: line 2 of userData sets the same
            userData: "#cloud-config\\nuser: {plain_text_passwd: x}", user: ops, password: pw | password: line 2 of userData sets the same
            userData: "#cloud-config\\nchpasswd: {users: [{name: ops, password: x}]}", user: ops, password: pw | password: line 2 of userData sets the same
            userData: "#cloud-config\\nchpasswd: {list: ['ops:x']}", user: ops, password: pw | password: line 2 of userData sets the same
            userData: "#cloud-config\\nchpasswd:\\n list: \\x7c\\n  ann:x\\n  ops:x", user: ops, password: pw | password: line 3 of userData sets the same
            userData: "#cloud-config\\nchpasswd: {expire: true}", user: ops, password: pw | password: chpasswd on line 2 of userData would not expire
            userData: "machine:\\n  type: worker", packages: [git] | packages: it cannot be added to userData, which is a Talos configuration
            userData: '{"ignition": {}}', user: core | user: it cannot be added to userData, which is an Ignition configuration
            userData: "#ps1\\n", password: pw | password: cloudbase-init reads it only from a ConfigDrive
            """)
    void refuses(String yaml, String message) {
        assertThat(messages(check(content(yaml)).errors()))
                .singleElement()
                .asString()
                .startsWith(message);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            packages: [git] | packages: cloudbase-init installs no packages
            installGuestAgent: true | installGuestAgent: cloudbase-init cannot install the guest agent
            format: nocloud, user: Admin | user: cloudbase-init reads it only from a ConfigDrive
            metaData: '{"uuid": "a"}', password: pw | password: it would be lost, because metaData replaces
            password: $6$abcdefgh$abcdefghijklmnopqrstuvwxyz | password: Windows cannot use a crypt hash
            networkData: 'version: 2' | networkData: a ConfigDrive needs a JSON object here
            """)
    void refusesOnWindows(String yaml, String message) {
        assertThat(messages(check(content(yaml), true).errors()))
                .singleElement()
                .asString()
                .startsWith(message);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            networks: {net0: {ipv4: 192.0.2.9/28, gateway4: 192.0.2.254}} | networks.net0.gateway4: it lies outside the guest's network
            networks: {net0: {ipv4: 10.0.0.2/24, gateway4: 10.0.0.1}, net1: {ipv4: 10.1.0.2/24, gateway4: 10.1.0.1}} | networks.net1.gateway4: net0 has a gateway too
            userData: ' ' | userData: it is empty
            metaData: 'local-hostname: a' | metaData: it has no instance-id
            format: configdrive, metaData: '{"admin_pass": "a"}' | metaData: it has no uuid
            networkData: 'ethernets: {}' | networkData: it has no version key
            format: configdrive, networkData: '{"version": 2}' | networkData: it has no links key
            """)
    void warns(String yaml, String message) {
        Problems problems = check(content(yaml));
        assertThat(problems.errors()).isEmpty();
        assertThat(messages(problems.warnings())).singleElement().asString().startsWith(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "hostname: Web.Example.com., user: first.last, instanceId: web-2, rerunOnChange: true",
                "networks: {net0: {ipv4: ' DHCP ', ipv6: Auto}, net1: {}}",
                "networks: {net0: {ipv4: 192.0.2.0/31, gateway4: 192.0.2.1, ipv6: '2001:DB8::0/64', gateway6: 'fe80::1'}}",
                "metaData: 'instance-id: a', rerunOnChange: false, hostname: ''",
                "networkData: 'network: {version: 2}', dnsServers: [], networks: {}",
                "userData: \"machine: {}\", hostname: talos, networks: {net0: {ipv4: dhcp}}, installGuestAgent: false",
                "userData: \"#cloud-config\\nuser: ops\\nusers: ann\\nchpasswd: {users: []}\", user: ops, password: pw",
                "userData: \"#cloud-config\\nusers: [{name: ann, lock_passwd: true}, {name: ops, lock_passwd: false}]\", user: ops, password: pw",
                "userData: \"#cloud-config\\nchpasswd: {expire: true, list: ['ann:x']}\", user: ops, password: pw",
                "userData: \"#ps1\\n\", format: configdrive, user: Local Admin, password: pw",
                "packages: ['nginx=1.22*', '@core', 'libc6:i386', g++]"
            })
    void accepts(String yaml) {
        Problems problems = check(content(yaml));
        assertThat(problems.errors()).isEmpty();
        assertThat(problems.warnings()).isEmpty();
    }

    @Test
    void reportsEverythingAtOnceUnderTheGivenPath() {
        Problems problems = new Problems();
        ContentCheck.check(
                content("hostname: a_b, sshKeys: [x], dnsServers: [y], userData: 'runcmd: []'"),
                PropertyPath.of("cloudInit"),
                path -> false,
                problems);
        assertThat(problems.errors())
                .extracting(problem -> problem.path().toString())
                .contains(
                        "cloudInit.hostname", "cloudInit.sshKeys[0]", "cloudInit.dnsServers[0]", "cloudInit.userData");
    }

    @Test
    void anUnknownValueIsGivenButNotJudged() {
        assertThat(check(
                                content(
                                        "networks: {net0: {gateway4: 192.0.2.1}}",
                                        "sshKeys",
                                        Arrays.asList(null, ALICE)),
                                "networks.net0.ipv4")
                        .errors())
                .isEmpty();
        assertThat(check(content("userData: \"#ps1\\n\", password: pw"), "format")
                        .errors())
                .isEmpty();
        assertThat(messages(check(content("hostname: web"), "metaData").errors()))
                .singleElement()
                .asString()
                .startsWith("hostname: it would be lost");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            networks: {net1: {ipv4: dhcp}} | networks.net1: without a mac, it applies only if the guest calls the interface eth1
            dnsServers: [192.0.2.53] | networks: DNS settings need an interface
            """)
    void warnsWhereNoVmGivesTheMac(String yaml, String message) {
        Problems problems = new Problems();
        ContentCheck.checkStandalone(content(yaml), PropertyPath.ROOT, path -> false, problems);
        assertThat(messages(problems.warnings())).singleElement().asString().startsWith(message);
    }
}
