package dev.pulumiproxmox.sdk;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.pulumi.proxmox.ProxmoxFunctions;
import com.pulumi.proxmox.inputs.RenderCloudInitPlainArgs;
import org.junit.jupiter.api.Test;

class PlainFunctionTest {
    @Test
    void theFormThatCannotKeepASecretRefusesAPassword() {
        var arguments = RenderCloudInitPlainArgs.builder().password("hunter2").build();

        assertThatThrownBy(() -> ProxmoxFunctions.renderCloudInitPlain(arguments))
                .hasMessage("password: renderCloudInitPlain cannot keep its hash secret. Use renderCloudInit.");
    }
}
