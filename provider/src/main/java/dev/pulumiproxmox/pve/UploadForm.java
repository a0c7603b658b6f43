package dev.pulumiproxmox.pve;

import java.io.IOException;
import java.io.InputStream;
import okhttp3.MediaType;
import okhttp3.MultipartBody;
import okhttp3.RequestBody;
import okio.BufferedSink;

/** The body of an upload. */
final class UploadForm {
    private UploadForm() {}

    /** Proxmox reads the parts in this order only, and appends any that follows the file to the file. */
    static RequestBody of(CallContext context, String purpose, VolumeId file, Payload payload) {
        return new MultipartBody.Builder()
                .setType(MultipartBody.FORM)
                .addFormDataPart("content", file.content())
                .addFormDataPart("checksum-algorithm", payload.checksum().algorithm())
                .addFormDataPart("checksum", payload.checksum().hex())
                .addFormDataPart("filename", file.fileName(), stream(context, purpose, payload))
                .build();
    }

    private static RequestBody stream(CallContext context, String purpose, Payload payload) {
        return new RequestBody() {
            @Override
            public MediaType contentType() {
                return MediaType.get("application/octet-stream");
            }

            @Override
            public long contentLength() {
                return payload.size();
            }

            @Override
            public void writeTo(BufferedSink sink) throws IOException {
                try (InputStream bytes = payload.source().open()) {
                    ProgressCopier.copy(context, purpose, payload.size(), bytes, sink.outputStream());
                }
            }
        };
    }
}
