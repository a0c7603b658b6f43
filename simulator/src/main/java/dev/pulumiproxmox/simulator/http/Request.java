package dev.pulumiproxmox.simulator.http;

import dev.pulumiproxmox.simulator.core.Text;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** A request whose body is still on the wire. */
public final class Request {
    private final HttpHead head;
    private final InputStream in;
    private long unread;

    Request(HttpHead head, InputStream in) {
        this.head = head;
        this.in = in;
        this.unread = head.contentLength();
    }

    public HttpHead head() {
        return head;
    }

    public String method() {
        return head.field(0);
    }

    /** Still percent-encoded. */
    public String path() {
        return Text.split(head.field(1), '?').get(0);
    }

    public String query() {
        String target = head.field(1);
        return target.contains("?") ? target.substring(target.indexOf('?') + 1) : "";
    }

    public boolean isChunked() {
        return !head.header("transfer-encoding").isEmpty();
    }

    /** The next bytes of the body; none at its end. */
    public byte[] read(int most) throws IOException {
        int wanted = (int) Math.min(most, unread);
        byte[] bytes = in.readNBytes(wanted);
        if (bytes.length < wanted) {
            throw new EOFException("the client hung up within the body");
        }
        unread -= wanted;
        return bytes;
    }

    /** Reads past what the handler left, so that the client gets to see the answer. */
    void drain() throws IOException {
        in.skipNBytes(unread);
        for (long size = isChunked() ? 1 : 0; size > 0; ) {
            var line = new StringBuilder();
            for (int next = in.read(); next != '\n' && next >= 0; next = in.read()) {
                line.append((char) next);
            }
            size = Long.parseLong(line.toString().strip(), 16);
            in.skipNBytes(size + 2);
        }
    }
}
