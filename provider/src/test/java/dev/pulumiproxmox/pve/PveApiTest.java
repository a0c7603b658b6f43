package dev.pulumiproxmox.pve;

import static dev.pulumiproxmox.pve.ScriptedServer.answer;
import static dev.pulumiproxmox.pve.ScriptedServer.data;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PveApiTest {
    private static final ApiRequest READ = ApiRequest.get("read it", ApiPath.node("pve2", "status"));
    private static final ApiRequest WRITE = ApiRequest.post("change it", ApiPath.vm("pve2", 100, "config"));
    private static final String UPID = "UPID:pve3:00000001:00000002:00000003:qmconfig:100:a@pve!b:";
    private static final String TASK = data('"' + UPID + '"');

    private final List<String> warnings = new ArrayList<>();
    private volatile boolean cancelWhenAsked;
    private volatile boolean cancelled;
    private ScriptedServer server;

    private final CallContext context = new CallContext() {
        @Override
        public void progress(String text) {}

        @Override
        public void warn(String text) {
            warnings.add(text);
        }

        @Override
        public void check(String waitingFor) {
            if (cancelled || (cancelWhenAsked && !server.requests.isEmpty()))
                throw new PveException.Cancelled(waitingFor);
        }

        @Override
        public void pause(Duration duration, String waitingFor) {}
    };

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    static Stream<String> lostReplies() {
        return Stream.of(
                "",
                "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{",
                answer("596 Connection timed out", ""),
                answer("502 Bad Gateway", "<html>"),
                answer("503 Busy\r\nRetry-After: 0", ""),
                answer("408 Timeout", ""));
    }

    @ParameterizedTest
    @MethodSource("lostReplies")
    void aWriteThatMayHaveArrivedIsNotSentAgain(String lost) throws IOException {
        PveApi api = api(lost, data("null"));
        assertThatThrownBy(() -> api.write(context, WRITE)).isInstanceOf(PveException.OutcomeUnknown.class);
        assertThat(server.requests).hasSize(1);
    }

    @ParameterizedTest
    @MethodSource("lostReplies")
    void aReadIsSentAgain(String lost) throws IOException {
        assertThat(api(lost, data("7")).get(context, READ).asInt()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "595 No route to host",
                "429 Slow down",
                "500 can't lock file '/var/lock/qemu-server/lock-100.conf' - got timeout",
                "500 cfs-lock 'storage-a' error: got lock request timeout"
            })
    void aWriteThatDidNothingIsSentAgain(String status) throws IOException {
        assertThat(api(answer(status, ""), data("7")).write(context, WRITE).asInt())
                .isEqualTo(7);
    }

    @Test
    void aConnectionThatTheServerClosedIsNoLostReply() throws IOException {
        PveApi api = api(data("1").replace("close", "keep-alive"), data("2"));
        api.get(context, READ);
        server.hungUp.join();
        assertThat(api.write(context, WRITE).asInt()).isEqualTo(2);
        assertThat(server.requests).hasSize(2);
    }

    @Test
    void namesAndValuesStayText() throws IOException {
        PveApi api = api(data("null"), data("null"));
        api.write(
                context,
                ApiRequest.delete("drop it", ApiPath.of("a", "b/../c?d"))
                        .with("purge", true)
                        .cleared());
        api.write(context, WRITE.with("description", "a&b=c+d"));
        assertThat(server.requests.get(0))
                .startsWith("DELETE /api2/json/a/b%2F..%2Fc%3Fd?purge=1 ")
                .contains("Authorization: PVEAPIToken=a@pve!b=s3cret", "X-Gate: open")
                .doesNotContain("Content-Length");
        assertThat(server.requests.get(1)).endsWith("description=a%26b%3Dc%2Bd");
        assertThatThrownBy(() -> api.get(context, ApiRequest.get("read it", ApiPath.node(".."))))
                .hasMessage("Could not read it: a name is empty or only dots.");
    }

    @Test
    void credentialsDoNotFollowARedirect() throws IOException {
        try (var elsewhere = new ScriptedServer(data("1"))) {
            PveApi api = api(answer("302 Found\r\nLocation: " + elsewhere.url() + "/login?state=KEY", ""));
            assertThatThrownBy(() -> api.get(context, READ))
                    .hasMessageStartingWith(
                            "Could not read it: the endpoint redirects to " + elsewhere.url() + "/login, and");
            assertThat(elsewhere.requests).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            500 VM is locked | {"data":null}                                | VM is locked.
            500 Error        | {"message":"no quorum!\\n"}                   | no quorum!
            400 Bad          | {"errors":{"b":"too low\\n","a":"not valid"}} | Proxmox refused a: not valid; b: too low.
            200 OK           | <html>                                       | the endpoint's answer (HTTP 200 OK) is not from the Proxmox API. Check the host, port and path of endpoint.
            """)
    void refusalsCarryTheirReason(String status, String body, String reason) throws IOException {
        PveApi api = api(answer(status, body));
        assertThatThrownBy(() -> api.write(context, WRITE)).hasMessage("Could not change it: " + reason);
    }

    @Test
    void aTaskIsFollowedOnItsOwnNodeAndItsWarningsAreShown() throws IOException {
        api(
                        TASK,
                        data("{\"status\":\"running\"}"),
                        ended("WARNINGS: 1"),
                        data("[{\"n\":1,\"t\":\"WARN: no efidisk\"}]"))
                .run(context, WRITE);
        assertThat(server.requests.get(1)).startsWith("GET /api2/json/nodes/pve3/tasks/" + UPID + "/status ");
        assertThat(warnings).containsExactly("change it: no efidisk");
    }

    @Test
    void aTaskThatTimedOutOnALockIsStartedAgain() throws IOException {
        PveApi api = api(TASK, ended("can't lock file 'x' - got timeout"), TASK, ended("out of space"));
        assertThatThrownBy(() -> api.run(context, WRITE))
                .isInstanceOf(PveException.TaskFailed.class)
                .hasMessage("Could not change it: out of space. The log is that of task " + UPID);
    }

    @Test
    void aTaskThatCannotBeReadHasAnUnknownOutcome() throws IOException {
        PveApi api = api(TASK, answer("400 no such task", ""));
        assertThatThrownBy(() -> api.run(context, WRITE)).isInstanceOf(PveException.OutcomeUnknown.class);
    }

    @Test
    void cancellingEndsARequestThatGetsNoAnswer() throws IOException {
        PveApi api = api(ScriptedServer.SILENCE);
        cancelWhenAsked = true;
        assertThatThrownBy(() -> api.get(context, READ))
                .isInstanceOf(PveException.Cancelled.class)
                .hasMessage("Proxmox to read it");
    }

    @Test
    void cancellingEndsAnUploadHalfWay() throws IOException {
        PveApi api = api(data("null"));
        var large = new Payload(1L << 30, Checksum.sha256(new byte[0]), () -> {
            cancelled = true;
            return new ByteArrayInputStream(new byte[1]);
        });
        var upload = new Upload(api, context, "pve1", VolumeId.file("local", "iso", "a.iso"), large);

        assertThatThrownBy(() -> upload.send(List.of(new UploadRoutes.Route("pve1", null)), () -> false))
                .isInstanceOf(PveException.Cancelled.class)
                .hasMessage("the provider to upload local:iso/a.iso to node pve1");
    }

    @Test
    void anUploadThatIsAlwaysCutOffNamesTheWayAround() throws IOException {
        var upload = new Upload(
                api(Collections.nCopies(25, "").toArray(String[]::new)),
                context,
                "pve2",
                VolumeId.file("local", "iso", "a.iso"),
                Payload.of(new byte[1]));

        assertThatThrownBy(() -> upload.send(List.of(new UploadRoutes.Route("pve2", null)), () -> false))
                .hasMessageContainingAll("cut off 25 times", "Add the address of node pve2 to fallbackEndpoints");
    }

    private static String ended(String exitStatus) {
        return data("{\"status\":\"stopped\",\"exitstatus\":\"" + exitStatus + "\"}");
    }

    private PveApi api(String... answers) throws IOException {
        server = new ScriptedServer(answers);
        return Clients.of(server.url(), Map.of("X-Gate", "open"), 1);
    }
}
