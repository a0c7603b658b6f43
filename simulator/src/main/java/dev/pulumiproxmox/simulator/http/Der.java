package dev.pulumiproxmox.simulator.http;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;

/** Just enough of ASN.1's distinguished encoding to write a certificate, which the JDK has no public way to do. */
final class Der {
    private Der() {}

    static byte[] sequence(byte[]... items) {
        return tagged(0x30, items);
    }

    static byte[] octets(byte[] content) {
        return tagged(0x04, content);
    }

    /** Bytes that are already encoded, such as an object identifier. */
    static byte[] hex(String encoded) {
        return HexFormat.of().parseHex(encoded);
    }

    static byte[] tagged(int tag, byte[]... items) {
        int length = Arrays.stream(items).mapToInt(item -> item.length).sum();
        var out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xff) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7f) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(items).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
