package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.vm.Agent;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The guest agent. Version 9 has a privilege for each kind of access; version 8 has VM.Monitor for all. */
final class AgentApi {
    private static final int MAX_READ = 16 * 1024 * 1024;
    private static final int READ_CHUNK = 1024 * 1024;
    private static final String AUDIT = "VM.GuestAgent.Audit";

    private AgentApi() {}

    static void register(Router router) {
        for (String command : Text.list("get-fsinfo get-host-name get-memory-block-info get-memory-blocks get-osinfo"
                + " get-time get-timezone get-users get-vcpus info network-get-interfaces")) {
            route(router, "GET", command, AUDIT)
                    .returns(call -> Row.of("result", agent(call).ask(command, Map.of())));
        }
        route(router, "POST", "ping", AUDIT)
                .returns(call -> Row.of("result", agent(call).ask("ping", Map.of())));
        route(router, "POST", "shutdown", "VM.PowerMgmt")
                .runs(call -> agent(call).shutDown());
        route(router, "POST", "exec", "")
                .takes(Schema.of("command", Field.array().required()).with("input-data", text().maxLength(65_536)))
                .returns(AgentApi::exec);
        route(router, "GET", "exec-status", "")
                .takes(Schema.of("pid", integer().required()))
                .returns(AgentApi::execStatus);
        route(router, "GET", "file-read", "VM.GuestAgent.FileRead")
                .takes(Schema.of("file", text().required())
                        .with("count", integer().min(1).max(MAX_READ))
                        .with("offset", integer().min(0))
                        .flags("decode"))
                .returns(AgentApi::read);
        route(router, "POST", "file-write", "VM.GuestAgent.FileWrite")
                .takes(Schema.of("file", text().required())
                        .with("content", text().maxLength(61_440).required())
                        .flags("encode"))
                .runs(AgentApi::write);
    }

    private static JsonNode exec(Call call) {
        List<String> command = call.repeated().getOrDefault("command", List.of());
        var arguments = new HashMap<String, Object>(
                Map.of("path", command.get(0), "arg", command.subList(1, command.size()), "capture-output", true));
        call.find("input-data").ifPresent(input -> arguments.put("input-data", encoded(input)));
        return agent(call).ask("exec", arguments);
    }

    private static Row execStatus(Call call) {
        var status = new Row();
        for (var field : agent(call)
                .ask("exec-status", Map.of("pid", Long.parseLong(call.get("pid"))))
                .properties()) {
            JsonNode value = field.getValue();
            if (field.getKey().endsWith("-data")) {
                status.with(field.getKey(), decoded(value));
            } else {
                status.with(field.getKey(), value.asLong());
            }
        }
        return status;
    }

    private static Row read(Call call) {
        Agent agent = agent(call);
        JsonNode handle = agent.ask("file-open", Map.of("path", call.get("file")));
        call.findNumber("offset")
                .ifPresent(
                        offset -> agent.ask("file-seek", Map.of("handle", handle, "offset", offset, "whence", "set")));
        long wanted = call.findNumber("count").orElse((long) MAX_READ);
        var content = new StringBuilder();
        long count = 0;
        boolean atEnd = false;
        while (count < wanted && !atEnd) {
            JsonNode chunk =
                    agent.ask("file-read", Map.of("handle", handle, "count", Math.min(READ_CHUNK, wanted - count)));
            content.append(
                    call.allows("decode", "1")
                            ? decoded(chunk.path("buf-b64"))
                            : chunk.path("buf-b64").asText());
            count += chunk.path("count").asLong();
            atEnd = chunk.path("eof").asBoolean();
        }
        agent.ask("file-close", Map.of("handle", handle));
        return Row.of("content", content.toString()).with("bytes-read", count).with("truncated", atEnd ? null : true);
    }

    private static void write(Call call) {
        Agent agent = agent(call);
        JsonNode handle = agent.ask("file-open", Map.of("path", call.get("file"), "mode", "wb"));
        String content = call.allows("encode", "1") ? encoded(call.get("content")) : call.get("content");
        agent.ask("file-write", Map.of("handle", handle, "buf-b64", content));
        agent.ask("file-close", Map.of("handle", handle));
    }

    /** Proxmox does not decode the guest's bytes as UTF-8: each becomes one character of the answer. */
    private static String decoded(JsonNode base64) {
        return new String(Base64.getMimeDecoder().decode(base64.asText()), ISO_8859_1);
    }

    private static String encoded(String content) {
        return Base64.getEncoder().encodeToString(content.getBytes(UTF_8));
    }

    private static Agent agent(Call call) {
        return new Agent(call.cluster(), call.vm()).connected();
    }

    /** @param narrowPrivilege what version 9 takes in place of the unrestricted privilege; empty if nothing else will do */
    private static Route route(Router router, String method, String command, String narrowPrivilege) {
        return router.on(method, Router.VM + "/agent/" + command).guardedBy(call -> call.caller()
                .requireAny(
                        "/vms/" + call.get("vmid"),
                        call.cluster().isPve8()
                                ? "VM.Monitor"
                                : (narrowPrivilege + " VM.GuestAgent.Unrestricted").strip()));
    }
}
