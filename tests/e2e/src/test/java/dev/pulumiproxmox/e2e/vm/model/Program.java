package dev.pulumiproxmox.e2e.vm.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a program says of its one VM. */
record Program(ObjectNode properties, List<String> ignored) {
    static Program of(JsonNode properties) {
        return new Program((ObjectNode) Values.reveal(properties), new ArrayList<>());
    }

    static Program empty() {
        return of(Values.JSON.createObjectNode());
    }

    Program copy() {
        return new Program(properties.deepCopy(), new ArrayList<>(ignored));
    }

    /** What the engine sends for it: each ignored path has the value of the last inputs, or none. */
    Program asSent(Program last) {
        Program sent = of(properties);
        for (String path : ignored) {
            if (last.has(path)) {
                sent.set(path, last.at(path));
            } else {
                sent.remove(path);
            }
        }
        return sent;
    }

    void putOn(Stack stack) {
        stack.program(Map.of(
                "vm",
                Map.of(
                        "type",
                        "proxmox:VirtualMachine",
                        "properties",
                        properties,
                        "options",
                        Map.of("ignoreChanges", ignored, "customTimeouts", Map.of("create", "20s", "update", "20s")))));
    }

    JsonNode at(String path) {
        return properties.at("/" + path.replace('.', '/'));
    }

    boolean has(String path) {
        return !at(path).isMissingNode();
    }

    String text(String path) {
        return at(path).asText();
    }

    boolean ignores(String path) {
        return ignored.stream().anyMatch(above -> path.equals(above) || path.startsWith(above + "."));
    }

    /** Whether it declares the path, and the provider is to act on that. */
    boolean wants(String path) {
        return has(path) && !ignores(path);
    }

    void set(String path, Object value) {
        int dot = path.lastIndexOf('.');
        ObjectNode parent = dot < 0
                ? properties
                : properties.withObject("/" + path.substring(0, dot).replace('.', '/'));
        parent.set(
                path.substring(dot + 1),
                Values.JSON.<JsonNode>valueToTree(value).deepCopy());
    }

    void remove(String path) {
        int dot = path.lastIndexOf('.');
        if ((dot < 0 ? properties : at(path.substring(0, dot))) instanceof ObjectNode parent) {
            parent.remove(path.substring(dot + 1));
        }
    }

    List<Device> devices() {
        return Device.COMMON.stream()
                .distinct()
                .filter(device -> has(device.path()))
                .toList();
    }

    List<String> removals() {
        return at("removeDevices").valueStream().map(JsonNode::asText).toList();
    }

    /** Whether the path holds what it does in another program. */
    boolean agrees(Program other, String path) {
        return at(path).equals(other.at(path));
    }

    /** Each setting that it declares, with Proxmox's text for the value. */
    Map<SettingRow, String> declaredValues() {
        boolean builtin = text("cloudInit.delivery").equals("builtin");
        Map<SettingRow, String> declaredValues = new LinkedHashMap<>();
        Stream.concat(SettingRow.GENERAL.stream(), devices().stream().flatMap(device -> SettingRow.of(device).stream()))
                .forEach(setting -> {
                    if (has(setting.path()) && (builtin || !setting.isOfSeed())) {
                        declaredValues.put(setting, setting.live(at(setting.path())));
                    } else if (setting.path().equals("agent.enabled") && has("cloudInit.installGuestAgent")) {
                        declaredValues.put(
                                new SettingRow(
                                        "cloudInit.installGuestAgent", setting.place(), List.of(), setting.row()),
                                "1");
                    }
                });
        return declaredValues;
    }

    @Override
    public String toString() {
        return properties + (ignored.isEmpty() ? "" : " ignoring " + ignored);
    }
}
