package dev.pulumiproxmox.pve;

import java.util.regex.Pattern;

/** Takes what may be secret out of text that Proxmox echoes. */
public final class Redaction {
    private static final Pattern URL_LOGIN = Pattern.compile("(?<=://)[^/\\s]*@");
    private static final Pattern URL_QUERY = Pattern.compile("(://[^\\s?#]*)[?#][^\\s'\",]*");

    private Redaction() {}

    /** Drops the login and the query of every URL: signed links carry their key there. */
    public static String apply(String text) {
        return URL_QUERY.matcher(URL_LOGIN.matcher(text).replaceAll("")).replaceAll("$1");
    }
}
