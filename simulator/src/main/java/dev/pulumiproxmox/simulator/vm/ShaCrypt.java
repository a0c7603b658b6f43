package dev.pulumiproxmox.simulator.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.core.Digests;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The {@code $5$} password hash of crypt(3), with which Proxmox stores {@code cipassword}. */
final class ShaCrypt {
    private static final String ALPHABET = "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    private static final int ROUNDS = 5000;

    private ShaCrypt() {}

    static String hashUnlessHashed(String password) {
        return password.matches("\\$([156]|2[ay])(\\$.+){2}")
                ? password
                : hash(password, Values.newUuid().substring(0, 8));
    }

    static String hash(String password, String saltText) {
        byte[] key = password.getBytes(UTF_8);
        byte[] salt = saltText.getBytes(UTF_8);
        byte[] alternate = sha(List.of(key, salt, key));
        var first = new ArrayList<>(List.of(key, salt, stretch(alternate, key.length)));
        for (int bits = key.length; bits > 0; bits >>= 1) {
            first.add(bits % 2 == 1 ? alternate : key);
        }
        byte[] digest = sha(first);
        byte[] keys = stretch(sha(Collections.nCopies(key.length, key)), key.length);
        byte[] salts = stretch(sha(Collections.nCopies(16 + (digest[0] & 0xff), salt)), salt.length);
        for (int round = 0; round < ROUNDS; round++) {
            digest = sha(List.of(
                    round % 2 == 1 ? keys : digest,
                    round % 3 == 0 ? new byte[0] : salts,
                    round % 7 == 0 ? new byte[0] : keys,
                    round % 2 == 1 ? digest : keys));
        }
        var encoded = new StringBuilder("$5$" + saltText + "$");
        for (int group = 0; group < 10; group++) {
            int at = group * 21;
            append(encoded, 4, digest[at % 30], digest[(at + 10) % 30], digest[(at + 20) % 30]);
        }
        append(encoded, 3, (byte) 0, digest[31], digest[30]);
        return encoded.toString();
    }

    private static void append(StringBuilder encoded, int digits, byte high, byte middle, byte low) {
        int bits = (high & 0xff) << 16 | (middle & 0xff) << 8 | (low & 0xff);
        for (int digit = 0; digit < digits; digit++) {
            encoded.append(ALPHABET.charAt((bits >> (6 * digit)) & 0x3f));
        }
    }

    private static byte[] stretch(byte[] block, int length) {
        byte[] stretched = new byte[length];
        for (int i = 0; i < length; i++) {
            stretched[i] = block[i % block.length];
        }
        return stretched;
    }

    private static byte[] sha(List<byte[]> parts) {
        var digest = Digests.named("sha256");
        parts.forEach(digest::update);
        return digest.digest();
    }
}
