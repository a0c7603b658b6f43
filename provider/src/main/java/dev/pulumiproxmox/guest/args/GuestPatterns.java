package dev.pulumiproxmox.guest.args;

/** The forms of names that the settings of VMs and containers share. None lets a comma or an equals sign into a property string. */
public final class GuestPatterns {
    public static final String NODE = "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?";
    public static final String DNS_NAME = "(?=.{1,253}$)" + NODE + "(\\." + NODE + ")*";
    public static final String STORAGE = "[A-Za-z][A-Za-z0-9_.-]*[A-Za-z0-9]";
    public static final String VOLUME = STORAGE + ":(?![0-9.]+$)[^,=\\p{Cntrl}]+";
    public static final String VOLUME_OR_PATH = VOLUME + "|/[^,=\\p{Cntrl}]+";
    public static final String MAC = "(?i)[0-9a-f][02468ace]([:-][0-9a-f]{2}){5}";
    public static final String RANGE = "[0-9]{1,4}(-[0-9]{1,4})?";
    public static final String TAG = "[A-Za-z0-9_][A-Za-z0-9_+.-]*";
    public static final String POOL = "[A-Za-z0-9._-]+(/[A-Za-z0-9._-]+){0,2}";
    public static final String BRIDGE = "[A-Za-z0-9_.-]{1,32}";
    public static final String NIC = "net([12]?[0-9]|3[01])";
    public static final String RAW_KEY = "[a-z][a-z0-9_-]{0,63}";

    private GuestPatterns() {}
}
