package dev.pulumiproxmox.protocol.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Secret;
import dev.pulumiproxmox.protocol.model.UserError;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EngineCallTest {
    record Login(String user, @Secret String password) {}

    private final List<String> said = new ArrayList<>();
    private final EngineCall call =
            new EngineCall(new EngineCall.Run((severity, urn, message, ephemeral) -> said.add(message)), "urn", 0);

    @Test
    void noMessageOrFailureHoldsASecretOfTheRequest() {
        call.guard(Props.of(new Login("debian", "correct-horse\n")));

        call.warn("debian has correct-horse");
        call.progress("sending correct-horse");

        assertThat(said).containsExactly("debian has [secret]", "sending [secret]");
        assertThat(call.explain(new UserError("refused correct-horse"))).isEqualTo("refused [secret]");
    }

    @Test
    void aWarningShowsOnce() {
        call.warn("same");
        call.warn("same");

        assertThat(said).containsExactly("same");
    }

    @Test
    void anUnforeseenFailureIsOneLineThatSaysWhere() {
        assertThat(call.explain(new IllegalStateException("odd")))
                .contains("odd", "EngineCallTest.java")
                .doesNotContain("\n");
    }
}
