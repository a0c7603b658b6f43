package dev.pulumiproxmox.simulator.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** A guest that runs nothing, and answers as its {@link GuestScript} says. */
final class MadeUpGuest implements Guest {
    private final Function<Machine, GuestScript> scripts;
    private final Map<String, String> files;
    private final Map<Integer, ByteArrayInputStream> reading = new HashMap<>();
    private final Map<Integer, String> writing = new HashMap<>();
    private final LongSupplier clock;
    private final long booted;
    private volatile Machine machine;
    private volatile long end = Long.MAX_VALUE;
    private int lastHandle = 1000;

    MadeUpGuest(
            Machine machine, Function<Machine, GuestScript> scripts, Map<String, String> files, LongSupplier clock) {
        this.machine = machine;
        this.scripts = scripts;
        this.files = new HashMap<>(files);
        this.clock = clock;
        this.booted = clock.getAsLong();
    }

    @Override
    public boolean isAlive() {
        return clock.getAsLong() < end;
    }

    @Override
    public synchronized void powerDown() {
        end = Math.min(
                end, clock.getAsLong() + scripts.apply(machine).shutdownTime().toMillis());
    }

    @Override
    public synchronized void kill() {
        end = 0;
    }

    @Override
    public boolean releasesDevices() {
        return scripts.apply(machine).releasesDevices();
    }

    @Override
    public boolean closesTray() {
        return scripts.apply(machine).closesTrayNow();
    }

    @Override
    public void hotplug(Machine changed) {
        machine = changed;
    }

    @Override
    public synchronized JsonNode agent(String command, JsonNode arguments) throws IOException {
        GuestScript script = scripts.apply(machine);
        var uptime = Duration.ofMillis(clock.getAsLong() - booted);
        if (!script.hasAgent(uptime)) {
            throw new IOException("no agent answers");
        }
        try {
            return Json.tree(Map.of("return", answer(command, arguments, script, uptime)));
        } catch (ApiError e) {
            return Json.tree(Map.of("error", Map.of("class", "GenericError", "desc", e.reason())));
        }
    }

    private Object answer(String command, JsonNode arguments, GuestScript script, Duration uptime) {
        int handle = arguments.path("handle").asInt();
        return switch (command) {
            case "guest-ping" -> Map.of();
            case "guest-shutdown" -> {
                powerDown();
                yield Map.of();
            }
            case "guest-get-host-name" ->
                Map.of("host-name", script.hostName().orElse(machine.config().getOrDefault("name", "localhost")));
            case "guest-network-get-interfaces" ->
                script.interfaces(machine, uptime).stream()
                        .map(NetworkInterface::describe)
                        .toList();
            case "guest-file-open" -> open(arguments, script, uptime);
            case "guest-file-seek" ->
                Map.of(
                        "position",
                        opened(reading, handle).skip(arguments.path("offset").asLong()));
            case "guest-file-read" ->
                read(opened(reading, handle), arguments.path("count").asInt());
            case "guest-file-write" -> {
                byte[] bytes =
                        Base64.getMimeDecoder().decode(arguments.path("buf-b64").asText());
                files.merge(opened(writing, handle), new String(bytes, UTF_8), String::concat);
                yield Map.of("count", bytes.length);
            }
            case "guest-file-close" -> {
                reading.remove(handle);
                writing.remove(handle);
                yield Map.of();
            }
            case "guest-exec" ->
                script.commandResult()
                        .map(result -> Map.of("pid", ++lastHandle))
                        .orElseThrow(() -> disabled(command));
            case "guest-exec-status" -> script.commandResult().orElseThrow(() -> disabled(command));
            default -> throw disabled(command);
        };
    }

    private static ApiError disabled(String command) {
        return ApiError.failure("Command " + command + " has been disabled: a made-up guest runs nothing");
    }

    private int open(JsonNode arguments, GuestScript script, Duration uptime) {
        String path = arguments.path("path").asText();
        if (arguments.path("mode").asText().startsWith("w")) {
            files.put(path, "");
            writing.put(++lastHandle, path);
        } else {
            String content = script.read(path, uptime, files)
                    .orElseThrow(() -> ApiError.failure(
                            "failed to open file '" + path + "' (mode: 'r'): No such file or directory"));
            reading.put(++lastHandle, new ByteArrayInputStream(content.getBytes(UTF_8)));
        }
        return lastHandle;
    }

    private static Object read(ByteArrayInputStream file, int most) {
        byte[] bytes = new byte[Math.min(most, file.available())];
        int count = Math.max(0, file.read(bytes, 0, bytes.length));
        return Map.of("buf-b64", Base64.getEncoder().encodeToString(bytes), "count", count, "eof", count < most);
    }

    private static <T> T opened(Map<Integer, T> handles, int handle) {
        return Optional.ofNullable(handles.get(handle))
                .orElseThrow(() -> ApiError.failure("handle '" + handle + "' has not been found"));
    }
}
