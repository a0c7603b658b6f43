package dev.pulumiproxmox.e2e.vm.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Proxmox's property strings. */
final class Options {
    /** The keys that hold options, less their number, each with the option that may stand without its name. */
    private static final Map<String, String> BARE = Splitter.on(' ')
            .withKeyValueSeparator('=')
            .split(
                    "agent=enabled amd-sev=type audio= boot=legacy cicustom= cpu=cputype efidisk=file hostpci=host ide=file"
                            + " intel-tdx=type ipconfig= ivshmem= machine=type memory=current net=model numa= parallel=device"
                            + " rng=source sata=file scsi=file serial=device smbios= spice_enhancements= startup=order"
                            + " tpmstate=file unused=file usb=host vga=type virtio=file virtiofs=dirid watchdog=model");

    private static final Set<String> NOT_ENCODED = Set.of("uuid", "base64");

    private Options() {}

    /** A key that holds a single value has it under the empty name. */
    static Map<String, String> parse(String key, String text) {
        String bare = BARE.get(key.replaceFirst("[0-9]+$", ""));
        Map<String, String> options = new TreeMap<>();
        if (bare == null || key.equals("numa")) {
            options.put("", text);
            return options;
        }
        for (String part : Splitter.on(',').trimResults().omitEmptyStrings().split(text)) {
            int sign = part.indexOf('=');
            String name = sign < 0 ? bare : part.substring(0, sign);
            String value = part.substring(sign + 1);
            if (key.startsWith("net") && value.length() == 17 && value.charAt(2) == ':' && !name.equals("macaddr")) {
                options.put("model", name);
                name = "macaddr";
            }
            options.put(name.equals("freeze-fs-on-backup") ? "freeze-fs" : name, value);
        }
        if (options.remove("base64") != null) {
            options.replaceAll((name, value) -> NOT_ENCODED.contains(name)
                    ? value
                    : new String(Base64.getDecoder().decode(value), UTF_8));
        }
        return options;
    }

    static String print(String key, Map<String, String> options) {
        Map<String, String> printed = new TreeMap<>(options);
        if (key.equals("smbios1")) {
            printed.put("base64", "1");
            printed.replaceAll((name, value) ->
                    NOT_ENCODED.contains(name) ? value : Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
        }
        return printed.entrySet().stream()
                .map(option -> option.getKey().isEmpty() || key.startsWith("serial")
                        ? option.getValue()
                        : option.getKey() + "=" + option.getValue())
                .collect(Collectors.joining(","));
    }
}
