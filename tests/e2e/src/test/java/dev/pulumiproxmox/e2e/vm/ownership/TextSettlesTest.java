package dev.pulumiproxmox.e2e.vm.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that Proxmox stores differently from how it was sent is no change. */
class TextSettlesTest extends VmTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "0\n",
                "notes\u00a0",
                "notes\u202f\n\u2007",
                "\u00a0",
                "a\u00a0\nb",
                "\nhi",
                " \r\n\r\n  hi",
                "\n0"
            })
    void aDescription(String text) {
        declare("started: false").set("vm.description", text).up();
        stack.assertSettled();

        stack.set("vm.description", "other").up();
        stack.set("vm.description", text).up();

        assertThat(config().getOrDefault("description", "")).isNotEqualTo("other");
        stack.assertSettled();
    }

    @Test
    void aUserWithSpaceAroundIt() {
        create(PLAIN + "cloudInit: {delivery: builtin, user: ' ops '}");

        assertThat(config()).containsEntry("ciuser", "ops");
        stack.assertSettled();
    }
}
