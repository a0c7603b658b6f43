package dev.pulumiproxmox.simulator.schema;

import dev.pulumiproxmox.simulator.core.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The parameters and options that Proxmox VE 8.4 does not know. */
public final class NewInVersion9 {
    /** Of VMs, of containers, of migration, of HA resources, and of the agent's {@code file-read}. */
    private static final List<String> PARAMETERS = Text.list(
            "allow-ksm intel-tdx entrypoint env ha-managed with-conntrack-state failback count decode offset");

    private static final Map<String, String> OPTIONS = Map.of(
            "agent",
            "freeze-fs guest-fsfreeze",
            "cpu",
            "guest-phys-bits level",
            "hostpci",
            "driver",
            "machine",
            "aw-bits",
            "mp",
            "idmap keepattrs",
            "net",
            "host-managed",
            "rootfs",
            "idmap",
            "tpmstate",
            "format");

    private NewInVersion9() {}

    /** What version 8 says of them, by parameter. */
    public static Map<String, String> problems(Map<String, String> params) {
        var problems = new HashMap<String, String>();
        params.forEach((name, value) -> {
            if (PARAMETERS.contains(name)) {
                problems.put(name, Schema.UNKNOWN);
            }
            for (String option : Text.list(OPTIONS.get(Text.family(name)))) {
                if (("," + value).contains("," + option + "=")) {
                    problems.put(
                            name,
                            "invalid format - format error\n" + name + "." + option + ": " + Schema.UNKNOWN + "\n");
                }
            }
        });
        return problems;
    }
}
