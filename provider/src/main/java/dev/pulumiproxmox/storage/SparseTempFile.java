package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.model.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/** A temporary file that even a killed process does not leave behind, and whose runs of zeros take no space. */
final class SparseTempFile extends OutputStream {
    private static final byte[] ZEROS = new byte[64 * 1024];
    private static final int BLOCK = 4096;

    /** The space to leave free, so that other programs on this machine can still write. */
    private static final long RESERVE = 16 << 20;

    private final Path directory;
    private final FileChannel file;
    private long room;
    private long size;

    SparseTempFile(Path directory) {
        this.directory = directory;
        try {
            room = Files.getFileStore(directory).getUsableSpace() - RESERVE;
            file = FileChannel.open(
                    Files.createTempFile(directory, "pulumi-proxmox-", ".image"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw new UserError("The provider cannot write a temporary file in " + directory
                    + ". Check that folder, or point TMPDIR elsewhere.");
        }
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        boolean hole =
                length > 0 && length <= ZEROS.length && Arrays.equals(bytes, offset, offset + length, ZEROS, 0, length);
        // The last byte of a hole is written, so that the file has its full length.
        int skipped = hole ? length - 1 : 0;
        size += skipped;
        ByteBuffer rest = ByteBuffer.wrap(bytes, offset + skipped, length - skipped);
        room -= hole ? Math.min(length, BLOCK) : length;
        if (room < 0) throw full("it has too little free space");
        try {
            while (rest.hasRemaining()) size += file.write(rest, size);
        } catch (IOException e) {
            throw full(String.valueOf(e.getMessage()));
        }
    }

    /** This is not an IOException, because callers treat that as a failure of the source. */
    private UserError full(String cause) {
        return new UserError("The image does not fit in " + directory + " on this machine: after " + (size >> 20)
                + " MiB, " + cause + ". Free space there, or point TMPDIR elsewhere.");
    }

    /** Reads from the start. Several readers may be open at once. */
    InputStream open() {
        return new InputStream() {
            private long position;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = file.read(ByteBuffer.wrap(bytes, offset, length), position);
                position += Math.max(count, 0);
                return count;
            }
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
