package dev.pulumiproxmox.pve;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Bytes to upload. Proxmox needs their size and checksum before the data. */
public record Payload(long size, Checksum checksum, Source source) {
    /** Opens the bytes from their start, once for each attempt. */
    public interface Source {
        InputStream open() throws IOException;
    }

    public static Payload of(byte[] bytes) {
        return new Payload(bytes.length, Checksum.sha256(bytes), () -> new ByteArrayInputStream(bytes));
    }
}
