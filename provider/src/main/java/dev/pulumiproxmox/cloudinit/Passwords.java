package dev.pulumiproxmox.cloudinit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;
import org.apache.commons.codec.digest.Sha2Crypt;

/** Passwords as {@code /etc/shadow} holds them. */
final class Passwords {
    /** The cost of SHA-512 crypt grows with the square of the length. */
    static final int MAX_LENGTH = 256;

    private static final Pattern HASH =
            Pattern.compile("\\$(1|2[aby]|5|6|y)(\\$[./A-Za-z0-9=]+){1,2}\\$[./A-Za-z0-9]{22,}");

    private Passwords() {}

    static boolean isHash(String password) {
        return HASH.matcher(password).matches();
    }

    /** Whether cloud-init's {@code password} key would mistake this hash for the password itself. */
    static boolean needsNamedUser(String password) {
        return isHash(password) && (password.startsWith("$y$") || password.startsWith("$2b$"));
    }

    /** The salt follows from the instance id, so that one VM's hash never changes and two VMs' hashes differ. */
    static String hash(String password, String instanceId) {
        String salt = Texts.sha256("salt\n" + instanceId).substring(0, 16);
        return isHash(password) ? password : Sha2Crypt.sha512Crypt(password.getBytes(UTF_8), "$6$" + salt);
    }
}
