package dev.pulumiproxmox.objects;

/**
 * The text that Proxmox keeps in its files for mappings, HA resources and jobs. One character beyond Latin-1 garbles
 * every accented letter in the file, in other people's objects too.
 */
public final class Latin1 {
    /** The start of a regular expression, which lets no other character through. */
    public static final String ONLY = "(?=[\\x00-\\xFF]*$)";

    /** The end of a fix. */
    public static final String FIX =
            ". Proxmox garbles characters beyond Latin-1 here, such as dashes, curly quotes and emoji";

    private Latin1() {}
}
