package dev.pulumiproxmox.pve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DestructiveRequestTest {
    @ParameterizedTest
    @CsvSource({
        "DELETE, '', , , true",
        "POST, move_disk, , , true",
        "POST, migrate, , , true",
        "POST, template, , , true",
        "PUT, config, force, 1, true",
        "PUT, config, delete, 'net0,unused3', true",
        "PUT, config, delete, scsi1, false",
        "GET, migrate, , , false",
        "PUT, resize, , , false"
    })
    void tellsTheRequestsThatMustPassTheGate(
            String method, String below, String parameter, String value, boolean destructive) {
        ApiRequest request =
                new ApiRequest(method, "do it", ApiPath.vm("pve1", 100, below), Map.of()).with(parameter, value);

        assertThat(request.isDestructive()).isEqualTo(destructive);
        assertThat(request.cleared().with("digest", "0").isCleared()).isTrue();
    }

    @Test
    void sendsNoneThatHasNotPassed() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        try {
            assertThatThrownBy(() -> Clients.of(server)
                            .run(CallContext.NONE, ApiRequest.delete("destroy it", ApiPath.vm("pve1", 100))))
                    .hasMessageContaining("has not passed the gate");
        } finally {
            server.stop(0);
        }
    }
}
