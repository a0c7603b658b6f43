package dev.pulumiproxmox.e2e.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.simulator.core.Release;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a container is made from, and what only a create can set. */
class ContainerBirthTest extends ContainerFixture {
    @Test
    void getsItsTemplateLoginAndDefaults() {
        declare("networks: {net0: {ipv4: dhcp}, net1: {}}")
                .set("ct.sshKeys", List.of("\uFEFF" + SSH_KEY + "\r\n\r\n"))
                .set("ct.password", "correct horse\n")
                .up();

        assertThat(simulator.origin(ID).template()).isEqualTo(FILE);
        assertThat(simulator.origin(ID).sshKeys()).isEqualTo(SSH_KEY + "\n");
        assertThat(simulator.origin(ID).password()).contains("correct horse");
        assertThat(config()).containsEntry("hostname", "ct").containsEntry("unprivileged", "1");
        assertThat(config().get("net1")).startsWith("name=eth1,bridge=vmbr0");
        assertThat(stack.text("ct.ipv4Address")).startsWith("10.");
        assertThat(stack.output("ct.description")).isNull();
        assertThat(stack.storedState()).doesNotContain("correct horse");
        assertThat(simulator.requests().writes())
                .noneMatch(request -> request.params().containsKey("features"));
        stack.assertSettled();
    }

    @Test
    void isPrivilegedAndHasAclsAfterOneRun() {
        create("{unprivileged: false, rootDisk: {acl: true}}");

        assertThat(config()).doesNotContainKey("unprivileged");
        assertThat(config().get("rootfs")).contains("acl=1");
        stack.assertSettled();
    }

    @Test
    void namesEveryPrivilegeThatItNeeds() {
        stack.env(
                "PROXMOX_VE_API_TOKEN",
                simulator.token("narrow", "/storage", "PVEDatastoreUser", "/sdn", "PVESDNUser"));
        declare(
                "{unprivileged: false, rootDisk: {acl: true}, cpu: {cores: 1}, memory: {sizeMb: 256}, tags: [a], networks: {net0: {}}}");

        String errors = stack.failingPreview().errors();
        assertThat(errors).contains("Sys.Modify on /", "VM.Allocate");
        runCommandsIn(errors);

        stack.up();
        stack.assertSettled();
        stack.destroy();
    }

    @Test
    void worksWithTheRightsOfAPool() {
        pve.post("/pools", "poolid", "apps");
        stack.env(
                "PROXMOX_VE_API_TOKEN",
                simulator.token(
                        "pool", "/pool/apps", "PVEVMAdmin", "/storage", "PVEDatastoreUser", "/sdn", "PVESDNUser"));

        create("{pool: apps, tags: [web], features: {nesting: true, keyctl: false}, networks: {net0: {ipv4: dhcp}}}");

        assertThat(config()).containsEntry("features", "nesting=1").containsEntry("tags", "web");
        stack.assertSettled();
        assertThat(stack.set("ct.features.keyctl", true).failingPreview().errors())
                .contains("features.keyctl: Proxmox lets only the root@pam login");
        stack.destroy();
    }

    @ParameterizedTest
    @CsvSource({"password, another one", "unprivileged, false", "fileId, shared:vztmpl/other.tar.zst"})
    void onlyWarnsOfAnEditToWhatItWasBornWith(String property, String value) {
        create("password: first one");

        Run run = stack.set("ct." + property, value).up();

        assertThat(run.changes()).containsExactly("update ct");
        assertThat(run.warnings()).contains(property + ": it is used only when the container is created");
        assertNoWrite();
        stack.assertSettled();
    }

    @Test
    void isImportedWithoutAWriteAndThenTakesWhatItWasBornWith() {
        byHand(
                ID,
                "hostname",
                "old",
                "net0",
                "name=eth0,bridge=vmbr0,ip=192.0.2.5/24",
                "mp0",
                "local-lvm:1,mp=/srv/",
                "env",
                "A=1",
                "description",
                "Notes");

        assertThat(stack.importResource("ct", "Container", "pve1/lxc/100").succeeded())
                .isTrue();
        stack.assertSettled();
        stack.set("ct.fileId", FILE).set("ct.password", "correct horse").set("ct.sshKeys", List.of(SSH_KEY));

        assertThat(stack.up().changes()).isEmpty();
        stack.assertSettled();
        assertNoWrite();
        assertThat(stack.text("ct.ipv4Address")).isEqualTo("192.0.2.5");
    }

    @Test
    void addsAMountBesideThoseThatACloneInherits() {
        byHand(
                900,
                "hostname",
                "base",
                "mp0",
                "local-lvm:1,mp=/a",
                "protection",
                1,
                "description",
                "Base",
                "net0",
                "name=eth0,bridge=vmbr0");
        pve.post(pve.path(900) + "/template");
        simulator.skip(Duration.ofSeconds(10));

        stack.resource(
                        "ct",
                        "Container",
                        "{node: pve2, cloneFrom: {name: base}, rootDisk: {size: 6G}, mounts: {mp1: {path: /b, size: 1}}}")
                .up();

        assertThat(config())
                .containsKeys("mp0", "mp1")
                .containsEntry("protection", "1")
                .containsEntry("hostname", "ct");
        assertThat(config().get("rootfs")).endsWith("size=6G");
        assertThat(stack.text("ct.description")).isEqualTo("Base");
        assertThat(pve.node(ID)).isEqualTo("pve2");
        stack.assertSettled();
    }

    @Test
    void clonesATemplateOfTheSameRunSeveralTimesAtOnce() {
        simulator.faults().task("vzclone").takes(Duration.ofMillis(100));
        declare("{template: true, rootDisk: {storage: local-lvm}}");
        for (String name : List.of("a", "b", "c")) {
            stack.resource(name, "Container", "cloneFrom: {vmId: '${ct.vmId}', full: false}");
        }

        stack.up();

        assertThat(pve.vmIds()).hasSize(4);
        stack.assertSettled();
        stack.destroy();
        assertThat(pve.volumes("pve1", "local-lvm")).isEmpty();
    }

    @Test
    void refusesToCloneAContainerThatRuns() {
        pve.power(byHand(900), "start");

        stack.resource("ct", "Container", "cloneFrom: {vmId: 900}");

        assertThat(stack.failingPreview().errors()).contains("cloneFrom: container 900 runs");
    }

    @Test
    void refusesWhatProxmox8DoesNotHave() {
        useCluster(cluster().release(Release.PVE_8));
        storeTemplate();

        declare("{environment: {A: b}, mounts: {mp0: {path: /a, size: 1, keepAttributes: false}}}");

        assertThat(stack.failingPreview().errors())
                .contains("environment.A: Proxmox 8.4 does not have it", "mounts.mp0.keepAttributes: Proxmox 8.4");
    }

    @Test
    void takesTextAsItIsReadFromAFile() {
        declare("")
                .set("ct.description", "\r\n# Title\r\n")
                .set("ct.environment.INDENT", "  a\r\n")
                .up();

        assertThat(stack.text("ct.description")).isEqualTo("# Title");
        assertThat(config()).containsEntry("env", "INDENT=  a");
        stack.assertSettled();
    }

    @Test
    void warnsOfAnUnknownTimeZone() {
        assertThat(declare("timeZone: europe/vienna").preview().warnings()).contains("timeZone: it is no known zone");
    }

    @Test
    void sharesItsIdsWithVms() {
        declare("").resource("vm", "VirtualMachine", "").up();

        assertThat(pve.vmIds()).containsExactly(100, 101);
        stack.set("ct.vmId", 300).set("vm.vmId", 300);
        assertThat(stack.failingPreview().errors()).contains("declares 300 too");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
        {cloneFrom: {vmId: 900}}                                        | fileId: a clone gets its system from its source
        {password: abc}                                                 | password: Proxmox takes only one line of 5
        {sshKeys: [hello]}                                              | sshKeys[0]: it is not an OpenSSH public key
        {waitFor: cloudInit}                                            | waitFor: Proxmox runs no cloud-init
        {waitFor: ip}                                                   | waitFor: the container has no NIC
        {mounts: {mp0: {size: 1}}}                                      | mounts.mp0.path: the container has no mp0 yet
        {mounts: {mp0: {path: /a}}}                                     | Give a size or a volume
        {mounts: {mp0: {path: '/a,backup=1', size: 1}}}                 | mounts.mp0.path: "/a,backup=1" is not valid
        {mounts: {mp0: {path: /a/../b, size: 1}}}                       | mounts.mp0.path: "/a/../b" is not valid
        {mounts: {mp0: {path: /a, size: 1}, mp1: {path: /a/, size: 1}}} | mounts.mp1.path: mp0 is mounted there too
        {mounts: {mp0: {path: /a, volume: 'local-lvm:vm-7-disk-0'}}}    | mounts.mp0.volume: node pve1 has no local-lvm:vm-7-disk-0
        {mounts: {mp2: {path: /a/b, size: 1}, mp10: {path: /a, size: 1}}} | mounts.mp10.path: mp10 is mounted after mp2
        {rootDisk: {idMap: [passthrough, 'u:1:1:1']}}                   | rootDisk.idMap: passthrough cannot be combined
        {mounts: {mp0: {idMap: [passthrough, 'u:1:1:1']}}}              | mounts.mp0.idMap: passthrough cannot be combined
        {description: 'a <!-- pulumi container 7 5d41402abc4b2a76 -->'} | description: it holds the comment
        {environment: {PS1: '> '}}                                      | has no space at its end
        {rootDisk: {quota: true}}                                       | rootDisk.quota: an unprivileged container does not start
        {rootDisk: {storage: local}}                                    | rootDisk.storage: storage local does not take rootdir
        {networks: {net0: {ipv4: 192.0.2.5}}}                           | networks.net0.ipv4: it is not an IPv4 address with its prefix
        {networks: {net0: {gateway6: 192.0.2.1}}}                       | networks.net0.gateway6: it is not an IPv6 address
        {networks: {net0: {bridge: vmbr9}}}                             | networks.net0.bridge: node pve1 has no bridge
        {networks: {net0: {name: eth1}, net1: {}}}                      | net1 is called eth1 too
        {dnsServers: [dns.example.com]}                                 | dnsServers[0]: it is not an IP address
        {environment: {A B: c}}                                         | it is not the name of a variable
        {environment: {A: café}}                                        | Use one line of ASCII
        {mounts: {mp0: {path: /données, size: 1}}}                      | Give an absolute path of ASCII
        {hookScript: 'local:snippets/no.sh'}                            | hookScript: node pve1 has no local:snippets/no.sh
        {networks: {net0: {hostManaged: true, ipv6: auto}}}             | networks.net0.ipv6: Proxmox has no auto
        {waitFor: ipv6, networks: {net0: {ipv4: 192.0.2.5/24}}}         | waitFor: no NIC has ipv6
        {extraConfig: {swap: 0}}                                        | extraConfig.swap: this key has a property of its own
        {devices: {dev0: {path: /dev/net/tun}}}                         | devices.dev0: Proxmox lets only the root@pam login
        """)
    void refusesBadInputBeforeAnyWrite(String properties, String message) {
        assertThat(declare(properties).failingUp().errors()).contains(message);
        assertNoWrite();
    }
}
