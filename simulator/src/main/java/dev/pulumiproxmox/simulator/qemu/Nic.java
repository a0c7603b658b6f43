package dev.pulumiproxmox.simulator.qemu;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A network card of a VM. */
record Nic(int index, String model, String mac) {
    static List<Nic> of(Map<String, String> config) {
        return config.entrySet().stream()
                .filter(entry -> entry.getKey().matches("net\\d+"))
                .map(entry -> parse(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingInt(Nic::index))
                .toList();
    }

    /** A stored NIC always begins with {@code model=MAC}. */
    private static Nic parse(String slot, String value) {
        String[] modelAndMac = value.split("[=,]", 3);
        return new Nic(
                Integer.parseInt(slot.substring("net".length())),
                modelAndMac[0],
                modelAndMac[1].toLowerCase(Locale.ROOT));
    }

    String slot() {
        return "net" + index;
    }
}
