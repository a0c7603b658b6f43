package dev.pulumiproxmox.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A VM needs its mappings on the node where it starts, and on the one that it moves to. */
class MappingTest extends SimulatorFixture {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            pci | id=10de:1b80,path=0000:01:00 | hostpci0=mapping=one | PCI device mapping not found for 'one'
            usb | id=046d:c52b                 | usb0=mapping=one     | USB device mapping not found for 'one'
            dir | path=/srv                    | virtiofs0=one        | No directory mapping for node pve1.
            """)
    void aVmUsesAMapping(String type, String entry, String device, String refusal) {
        String mappings = "/cluster/mapping/" + type;
        admin.post(mappings, "id", "one", "map", "node=pve3," + entry);
        create(device);
        assertThat(outcome(() -> admin.post(VM + "/status/start"))).isEqualTo(refusal);

        admin.put(mappings + "/one", "map", "node=pve1," + entry);

        assertThat(outcome(() -> admin.post(VM + "/migrate", "target", "pve2")))
                .startsWith("can't migrate to 'pve2': missing mapped devices");
        admin.post(VM + "/status/start");
        assertThat(status(100)).isEqualTo("running");
    }

    @ParameterizedTest
    @CsvSource({"é, é", "€, â\u0082¬"})
    void textBeyondLatin1IsGarbled(String sent, String kept) {
        admin.post("/cluster/mapping/dir", "id", "one", "map", "node=pve1,path=/srv", "description", sent);

        assertThat(admin.get("/cluster/mapping/dir/one").path("description").asText())
                .isEqualTo(kept);
    }
}
