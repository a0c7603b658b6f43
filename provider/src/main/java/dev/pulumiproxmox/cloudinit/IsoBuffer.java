package dev.pulumiproxmox.cloudinit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.github.stephenc.javaisotools.iso9660.impl.ISO9660DateDataReference;
import com.github.stephenc.javaisotools.iso9660.impl.ISO9660ShortDateDataReference;
import com.github.stephenc.javaisotools.sabre.DataReference;
import com.github.stephenc.javaisotools.sabre.Element;
import com.github.stephenc.javaisotools.sabre.Fixup;
import com.github.stephenc.javaisotools.sabre.HandlerException;
import com.github.stephenc.javaisotools.sabre.StreamHandler;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Collects an image in memory, since a seed holds secrets, and pins every date so that the bytes never vary. */
final class IsoBuffer implements StreamHandler {
    /** 2000-01-01 at midnight, UTC. */
    private static final byte[] FILE_DATE = {100, 1, 1, 0, 0, 0, 0};
    /** "Not specified", which is also right for the date on which a volume expires. */
    private static final byte[] VOLUME_DATE = "0000000000000000\0".getBytes(US_ASCII);

    private byte[] image = new byte[128 * 1024];
    private int length;

    byte[] bytes() {
        return Arrays.copyOf(image, length);
    }

    @Override
    public void data(DataReference reference) throws HandlerException {
        length = write(length, reference);
    }

    @Override
    public Fixup fixup(DataReference placeholder) throws HandlerException {
        int start = length;
        data(placeholder);
        return new Fixup() {
            private int position = start;
            private boolean closed;

            @Override
            public void data(DataReference reference) throws HandlerException {
                position = write(position, reference);
            }

            @Override
            public Fixup fixup(DataReference reference) throws HandlerException {
                throw new HandlerException("a fixup cannot hold another");
            }

            @Override
            public long mark() {
                return position;
            }

            @Override
            public void close() {
                closed = true;
            }

            @Override
            public boolean isClosed() {
                return closed;
            }
        };
    }

    @Override
    public long mark() {
        return length;
    }

    @Override
    public void startDocument() {}

    @Override
    public void startElement(Element element) {}

    @Override
    public void endElement() {}

    @Override
    public void endDocument() {}

    private int write(int position, DataReference reference) throws HandlerException {
        byte[] bytes = bytesOf(reference);
        int end = position + bytes.length;
        if (end > image.length) {
            image = Arrays.copyOf(image, Math.max(end, image.length * 2));
        }
        System.arraycopy(bytes, 0, image, position, bytes.length);
        return end;
    }

    private static byte[] bytesOf(DataReference reference) throws HandlerException {
        if (reference instanceof ISO9660ShortDateDataReference) {
            return FILE_DATE;
        }
        if (reference instanceof ISO9660DateDataReference) {
            return VOLUME_DATE;
        }
        try (InputStream in = reference.createInputStream()) {
            return in.readNBytes(Math.toIntExact(reference.getLength()));
        } catch (IOException e) {
            throw new HandlerException(e);
        }
    }
}
