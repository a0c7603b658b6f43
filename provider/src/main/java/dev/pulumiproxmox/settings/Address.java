package dev.pulumiproxmox.settings;

/** A place in a configuration: one option of a key's property string, or the whole key if the option is empty. */
public record Address(String key, String option) {
    public static Address of(String key) {
        return new Address(key, "");
    }

    /** Reads the notation of {@link Pve#value}. */
    static Address parse(String text) {
        int dot = text.indexOf('.');
        return dot < 0 ? of(text) : new Address(text.substring(0, dot), text.substring(dot + 1));
    }

    /** The key without its number: {@code net} for {@code net3}. */
    public static String familyOf(String key) {
        int end = key.length();
        while (end > 0 && Character.isDigit(key.charAt(end - 1))) {
            end--;
        }
        return key.substring(0, end);
    }

    public boolean isWholeKey() {
        return option.isEmpty();
    }
}
