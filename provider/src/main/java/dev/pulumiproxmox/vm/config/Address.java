package dev.pulumiproxmox.vm.config;

/** A place in a VM's configuration: one option of a key's property string, or with no option the whole key. */
public record Address(String key, String option) {
    public static Address of(String key) {
        return new Address(key, "");
    }

    public boolean isWholeKey() {
        return option.isEmpty();
    }
}
