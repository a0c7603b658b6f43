package dev.pulumiproxmox.simulator.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.DeviceSchemas;
import dev.pulumiproxmox.simulator.task.TaskContext;
import java.util.HexFormat;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.Sha2Crypt;

/** How Proxmox checks and rewrites single values on their way into a configuration. */
public final class ConfigValues {
    private static final Pattern SSH_KEY = Pattern.compile(
            "(.*\\s)?(ssh-(rsa|dss|ed25519)|(sk-)?ecdsa-sha2-nistp\\d+|sk-ssh-ed25519)\\S*\\s+AAAA[A-Za-z0-9+/]{40,}=*(\\s.*)?");

    private ConfigValues() {}

    /** Resolves the {@code cdrom} alias, and refuses bad SSH keys. */
    static NavigableMap<String, String> received(Map<String, String> sent) {
        var settings = new TreeMap<>(sent);
        String cdrom = settings.remove("cdrom");
        if (cdrom != null) {
            settings.put("ide2", cdrom.contains("media=") ? cdrom : cdrom + ",media=cdrom");
        }
        checkSshKeys(Text.unescape(settings.getOrDefault("sshkeys", "")));
        settings.computeIfPresent(
                "cpuunits", (key, units) -> String.valueOf(Math.min(10_000, Integer.parseInt(units))));
        settings.replaceAll((key, value) -> Text.family(key).equals("net") ? nic(value, false) : value);
        return settings;
    }

    public static void checkSshKeys(String keys) {
        ApiError.failIf(
                keys.lines()
                        .anyMatch(line ->
                                !line.isBlank() && !SSH_KEY.matcher(line).matches()),
                "SSH public key validation error");
    }

    public static String newMac() {
        byte[] random = new byte[3];
        ThreadLocalRandom.current().nextBytes(random);
        return "BC:24:11:" + HexFormat.ofDelimiter(":").withUpperCase().formatHex(random);
    }

    /** With {@code model=MAC} first. A NIC without a MAC gets a new one. */
    static String nic(String value, boolean forceNewMac) {
        var options = DeviceSchemas.NET.parse(value);
        String mac = options.remove("macaddr");
        if (mac == null || forceNewMac) {
            mac = newMac();
        }
        options.put("model", options.get("model") + "=" + mac);
        return DeviceSchemas.NET.print(options);
    }

    /** A live view of the {@code netN} keys: a colon sorts just after the digits. */
    public static Map<String, String> nicsIn(NavigableMap<String, String> config) {
        return config.subMap("net0", "net:");
    }

    /** Proxmox stores a cloud-init password as a SHA-256 crypt hash, unless it is a hash already. */
    static String hashedPassword(String password) {
        return password.matches("\\$([156]|2[ay])(\\$.+){2}")
                ? password
                : Sha2Crypt.sha256Crypt(password.getBytes(UTF_8));
    }

    static boolean isWindows(String osType) {
        return osType.startsWith("w");
    }

    /** Windows notices a change of machine version, so Proxmox pins it. Empty when there is nothing to set. */
    static String machine(Cluster cluster, TaskContext work, String value, String osType) {
        var machine = DeviceSchemas.MACHINE.parse(value);
        String type = machine.getOrDefault("type", "pc");
        if (isWindows(osType) && type.matches("pc|q35")) {
            String pinned = (type.equals("pc") ? "pc-i440fx-" : "pc-q35-") + (cluster.isPve8() ? "9.2" : "10.0+pve1");
            machine.put("type", pinned);
            work.log("pinning machine type to '" + pinned + "' for Windows guest OS");
        }
        ApiError.failIf(
                "intel".equals(machine.get("viommu")) && !type.contains("q35"),
                "to use Intel vIOMMU please set the machine type to q35");
        ApiError.failIf(
                "intel".equals(machine.get("viommu"))
                        && !machine.getOrDefault("aw-bits", "39").matches("39|48"),
                "Intel vIOMMU supports only 39 or 48 bits as address width");
        ApiError.failIf(
                machine.containsKey("aw-bits") && !machine.containsKey("viommu"),
                "cannot set aw-bits if no vIOMMU is configured");
        return DeviceSchemas.MACHINE.print(machine);
    }

    static void checkDisplay(String value) {
        var vga = DeviceSchemas.VGA.parse(value);
        String type = vga.getOrDefault("type", "std");
        ApiError.failIf(
                vga.containsKey("clipboard") && type.matches("none|serial\\d"),
                "vga type " + type + " is not compatible with VNC clipboard");
    }

    static String newUuid() {
        return UUID.randomUUID().toString();
    }
}
