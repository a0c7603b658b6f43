package dev.pulumiproxmox.simulator.vm;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ShaCryptTest {
    @Test
    void agreesWithCrypt() {
        assertThat(ShaCrypt.hash("Hello world!", "saltstring"))
                .isEqualTo("$5$saltstring$5B8vYYiY.CVt1RlTTf8KbXBH3hsxY/GNooZaBBGWEc5");
    }

    @Test
    void leavesAHashAlone() {
        assertThat(ShaCrypt.hashUnlessHashed("$6$salt$hash")).isEqualTo("$6$salt$hash");
    }
}
