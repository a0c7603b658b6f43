package dev.pulumiproxmox.e2e.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.e2e.harness.ClusterTest;
import dev.pulumiproxmox.e2e.harness.Stack;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** Tests of one container, which the program calls {@code ct} and which gets the id 100. */
abstract class ContainerFixture extends ClusterTest {
    static final int ID = 100;
    static final String FILE = "shared:vztmpl/debian-13.tar.zst";
    static final String POWER = ".+/status/(reboot|start|stop|shutdown)";

    @BeforeEach
    final void storeTemplate() {
        simulator.putFile("pve1", FILE, new byte[] {1});
    }

    /** Declares a container on pve1 that is made from the OS template. The properties are one YAML object. */
    final Stack declare(String properties) {
        return stack.resource("ct", "Container", properties)
                .set("ct.fileId", FILE)
                .set("ct.node", "pve1");
    }

    /** Creates the container, and forgets the requests that did it. */
    final void create(String properties) {
        declare(properties).up();
        simulator.requests().clear();
    }

    /** Makes a stopped container by hand, with a root disk on local-lvm and these further parameters. */
    final int byHand(int id, Object... settings) {
        Object[] base = {"vmid", id, "ostemplate", FILE, "rootfs", "local-lvm:4"};
        pve.post(
                "/nodes/pve1/lxc",
                Stream.concat(Stream.of(base), Stream.of(settings)).toArray());
        return id;
    }

    final void configure(int id, Object... settings) {
        pve.put(pve.path(id) + "/config", settings);
    }

    final void destroyByHand(int id) {
        if (pve.status(id).equals("running")) pve.power(id, "stop");
        pve.delete(pve.path(id));
    }

    final Map<String, String> config() {
        return pve.config(ID);
    }

    final String volumeIn(int id, String slot) {
        return pve.config(id).get(slot).replaceFirst(",.*", "");
    }

    final void assertNoWrite() {
        assertThat(simulator.requests().writes()).isEmpty();
    }
}
