package dev.pulumiproxmox.e2e.vm.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.pulumiproxmox.e2e.vm.model.Device.Kind;
import dev.pulumiproxmox.simulator.Simulator;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A VM at one moment, as the API and the bytes of its volumes show it. */
final class ObservedVm {
    /** @param content empty for Proxmox's own drive */
    record Seed(String slot, String delivery, String storage, String content) {
        boolean isUnused() {
            return slot.startsWith("unused");
        }

        @Override
        public String toString() {
            return delivery + " in " + slot + " on " + storage;
        }
    }

    private static final Set<String> UNWATCHED = Set.of("digest", "meta");

    final int id;
    final String node;

    /** As Proxmox spells it, with pending changes applied. */
    final Map<String, String> config = new TreeMap<>();

    /** Without them. */
    final Map<String, String> current = new TreeMap<>();

    /** The configuration less seeds and unused disks; also {@code node}, {@code pool} and {@code started}. */
    final FlatConfig places = new FlatConfig();

    final List<Seed> seeds = new ArrayList<>();

    /** What the VM's own disks hold, be they attached, unused or waiting to be unplugged. */
    final Set<String> data = new HashSet<>();

    private final Simulator simulator;

    ObservedVm(Simulator simulator, int id) {
        this.simulator = simulator;
        this.id = id;
        JsonNode listed = simulator
                .admin()
                .get("/cluster/resources", "type", "vm")
                .valueStream()
                .filter(vm -> vm.path("vmid").asInt() == id)
                .findFirst()
                .orElseThrow(() -> new AssertionError("VM " + id + " is gone"));
        node = listed.path("node").asText();
        for (JsonNode entry : simulator.admin().get(path() + "/pending")) {
            String key = entry.path("key").asText();
            if (entry.has("value")) {
                current.put(key, entry.path("value").asText());
            }
            if (entry.has("pending") || entry.path("delete").asInt() == 0) {
                config.put(
                        key,
                        entry.path(entry.has("pending") ? "pending" : "value").asText());
            }
        }
        config.keySet().removeAll(UNWATCHED);
        current.keySet().removeAll(UNWATCHED);
        places.set("node", node);
        places.set("pool", listed.path("pool").asText());
        places.set("started", listed.path("status").asText().equals("running") ? "1" : "");
        config.forEach((key, text) -> read(key, text, places, seeds));
        SettingRow.GENERAL.forEach(setting -> places.set(setting, places.get(setting.place())));
        current.forEach((key, text) -> {
            if (!text.equals(config.get(key))) {
                read(key, text, new FlatConfig(), new ArrayList<>());
            }
        });
    }

    String path() {
        return "/nodes/" + node + "/qemu/" + id;
    }

    String file(String slot) {
        return Options.parse(slot, config.getOrDefault(slot, "")).getOrDefault("file", "");
    }

    boolean isPending(String key) {
        return !Objects.equals(config.get(key), current.get(key));
    }

    /** Whether the running VM has yet to get the value of a place. */
    boolean isPending(SettingRow setting) {
        String option = setting.place()
                .substring(Math.min(setting.key().length() + 1, setting.place().length()));
        List<String> both = List.of(config, current).stream()
                .map(side -> Options.parse(setting.key(), side.getOrDefault(setting.key(), "")))
                .map(options -> setting.meaning(canonical(setting.place(), options.getOrDefault(option, ""))))
                .toList();
        return !both.get(0).equals(both.get(1));
    }

    private void read(String key, String text, FlatConfig into, List<Seed> seedsFound) {
        Map<String, String> options = Options.parse(key, text);
        String file = options.getOrDefault("file", "");
        boolean cdrom = "cdrom".equals(options.remove("media"));
        String storage = file.substring(0, Math.max(0, file.indexOf(':')));
        if (!storage.isEmpty()) {
            String content = contentOf(file);
            if (file.contains("cloudinit") || content.contains("user-data") || content.contains("user_data")) {
                seedsFound.add(
                        new Seed(key, content.isEmpty() ? "builtin" : cdrom ? "cdrom" : "disk", storage, content));
                return;
            }
        }
        Device device = Kind.ofSlot(key)
                .map(kind -> (cdrom ? Kind.CDROM : kind).in(key))
                .orElse(null);
        String size = cdrom || !file.isEmpty() ? options.remove("size") : null;
        if (!cdrom && !storage.isEmpty()) {
            options.remove("file");
            options.remove("format");
            options.put("storage", storage);
            options.put("data", simulator.volume(node, file).dataId());
            if (!file.equals(SequenceCluster.FOREIGN_VOLUME)) {
                data.add(options.get("data"));
            }
            if (size != null && device != null && device.kind() == Kind.DISK) {
                options.put("mebibytes", Long.toString(mebibytes(size)));
            }
        }
        if (key.startsWith("unused")) {
            return;
        }
        options.forEach((option, value) -> {
            String place = option.isEmpty() ? key : key + "." + option;
            into.set(place, canonical(place, value));
        });
        if (device != null) {
            into.add(device);
            SettingRow.of(device).forEach(setting -> into.set(setting, into.get(setting.place())));
        }
    }

    /** Of a file that was deleted by hand, only the name is left to go by. */
    private String contentOf(String file) {
        try {
            return file.contains("cloudinit") ? "" : new String(simulator.volumeBytes(node, file), ISO_8859_1);
        } catch (RuntimeException missing) {
            return "a lost ISO with user-data";
        }
    }

    static long mebibytes(String size) {
        int unit = "KMGT".indexOf(size.charAt(size.length() - 1));
        String number = unit < 0 ? size : size.substring(0, size.length() - 1);
        return Math.round(Double.parseDouble(number) * (1L << (unit < 0 ? 20 : 10 * unit)) / 1024);
    }

    static String canonical(String place, String value) {
        return switch (place.substring(place.indexOf('.') + 1)) {
            case "macaddr" -> value.toUpperCase(Locale.ROOT);
            case "sshkeys" -> URLDecoder.decode(value, UTF_8).strip();
            case "tags", "flags", "hotplug" ->
                Splitter.onPattern("[;, ]")
                        .omitEmptyStrings()
                        .splitToStream(value)
                        .sorted()
                        .collect(Collectors.joining(";"));
            case "trunks", "cpus", "hostnodes" ->
                Splitter.on(';')
                        .omitEmptyStrings()
                        .splitToStream(value)
                        .map(range -> Splitter.on('-').splitToList(range))
                        .flatMapToInt(ends -> IntStream.rangeClosed(
                                Integer.parseInt(ends.get(0)), Integer.parseInt(ends.get(ends.size() - 1))))
                        .sorted()
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(";"));
            // The version that Proxmox pins for Windows.
            case "type" -> value.replaceFirst("^pc-q35-1[0-9].*", "q35").replaceFirst("^pc-i440fx-1[0-9].*", "pc");
            default -> value;
        };
    }
}
