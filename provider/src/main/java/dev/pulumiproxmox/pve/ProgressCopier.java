package dev.pulumiproxmox.pve;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Copies a long stream in constant memory and shows progress. It stops when its {@link CallContext} is cancelled. */
public final class ProgressCopier {
    private static final long REPORT_NANOS = 1_000_000_000;

    private ProgressCopier() {}

    /**
     * Copies to the end of the stream.
     *
     * @param total how many bytes to expect, or -1
     * @return how many there were
     */
    public static long copy(CallContext context, String purpose, long total, InputStream from, OutputStream to)
            throws IOException {
        byte[] buffer = new byte[64 * 1024];
        String waitingFor = "the provider to " + purpose;
        long done = 0;
        long reported = System.nanoTime();
        for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
            context.check(waitingFor);
            to.write(buffer, 0, count);
            done += count;
            if (System.nanoTime() - reported > REPORT_NANOS) {
                reported = System.nanoTime();
                String amount = total > 0 ? done * 100 / total + "% of " + (total >> 20) : Long.toString(done >> 20);
                context.progress(purpose + ": " + amount + " MiB");
            }
        }
        return done;
    }
}
