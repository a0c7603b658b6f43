package dev.pulumiproxmox.e2e.lives;

import static dev.pulumiproxmox.e2e.lives.BrokenRule.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.HashSet;
import java.util.Set;

/** Makes the secret values of a life, and looks for them where no secret may be. */
final class Secrets {
    private final Set<String> texts = new HashSet<>();
    private int made;

    /** Each is new, and the program never uses it as plain text. */
    String next() {
        String text = "hush" + (1000 + made++) + "hush";
        texts.add(text);
        return text;
    }

    /** A rollback brings back values of which neither the program nor state knows any more that they were secret. */
    void forgetThoseIn(String text) {
        texts.removeIf(secret -> isIn(secret, text));
    }

    void requireNoneIn(String place, String text) {
        texts.forEach(secret -> require(!isIn(secret, text), "a secret is in " + place, secret + " in " + text));
    }

    /** Proxmox stores SMBIOS fields in Base64. */
    private static boolean isIn(String secret, String text) {
        return text.contains(secret) || text.contains(Base64.getEncoder().encodeToString(secret.getBytes(UTF_8)));
    }
}
