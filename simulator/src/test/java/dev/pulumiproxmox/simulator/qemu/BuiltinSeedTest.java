package dev.pulumiproxmox.simulator.qemu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.simulator.guest.Machine;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BuiltinSeedTest {
    @Test
    void noCloudCarriesTheLoginAndFindsNicsByMac() throws IOException {
        BuiltinSeed seed = seed("citype", "nocloud");

        assertThat(seed.label()).isEqualTo("cidata");
        assertThat(seed.files().get("user-data"))
                .startsWith("#cloud-config\n")
                .contains("\"hostname\":\"web\"", "\"user\":\"ops\"", "[\"ssh-ed25519 AA+B me\"]");
        assertThat(seed.files().get("network-config"))
                .contains(
                        "\"mac_address\":\"bc:24:11:00:00:01\"",
                        "\"address\":\"192.0.2.5/24\",\"gateway\":\"192.0.2.1\"")
                .doesNotContain("eth1");
    }

    @Test
    void configDriveFindsNicsByName() throws IOException {
        BuiltinSeed seed = seed("citype", "configdrive2");

        assertThat(seed.label()).isEqualTo("config-2");
        assertThat(seed.files().get("openstack/content/0000"))
                .endsWith("auto eth0\niface eth0 inet static\n  address 192.0.2.5/24\n  gateway 192.0.2.1\n");
    }

    @Test
    void onlyAChangeOfContentMakesANewInstance() throws IOException {
        String first = seed("cores", "1").files().get("meta-data");

        assertThat(seed("cores", "2").files()).containsEntry("meta-data", first);
        assertThat(seed("ciuser", "other").files()).doesNotContainEntry("meta-data", first);
    }

    private static BuiltinSeed seed(String key, String value) throws IOException {
        Map<String, String> config = new HashMap<>(Map.of(
                "name", "web.example.com",
                "ciuser", "ops",
                "sshkeys", "ssh-ed25519%20AA%2BB%20me%0A",
                "net0", "virtio=BC:24:11:00:00:01,bridge=vmbr0",
                "net1", "virtio=BC:24:11:00:00:02,bridge=vmbr0",
                "ipconfig0", "ip=192.0.2.5/24,gw=192.0.2.1"));
        config.put(key, value);
        return BuiltinSeed.of(new Machine(100, config, volume -> Optional.empty()));
    }
}
