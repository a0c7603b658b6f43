package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.storage.StorageSpec;
import dev.pulumiproxmox.simulator.storage.Store;
import dev.pulumiproxmox.simulator.storage.VolumeName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where an upload or a download goes, and what its checksum should be. */
record IncomingFile(Store store, VolumeName name, String algorithm, String checksum) {
    static Schema parameters() {
        return Schema.of("content", oneOf("iso vztmpl import").required())
                .with("filename", text().maxLength(255).required())
                .with("checksum", text().requiring("checksum-algorithm"))
                .with(
                        "checksum-algorithm",
                        oneOf("md5 sha1 sha224 sha256 sha384 sha512").requiring("checksum"));
    }

    /** The name loses its directories and its odd characters, and the answer does not say so. */
    static IncomingFile of(Call call, String lacksContent) {
        Store store = StorageApi.store(call);
        StorageSpec spec = store.spec();
        ApiError.failIf(
                !spec.type().isDirectory(),
                "can't upload to storage type '" + spec.type().apiName() + "'");
        String content = call.get("content");
        String file = call.get("filename").replaceAll(".*[/\\\\]", "").replaceAll("[^a-zA-Z0-9_.-]", "_");
        VolumeName name;
        try {
            name = store.parse(content + "/" + file);
        } catch (ApiError e) {
            throw ApiError.badParameter(
                    "filename",
                    content.equals("import") ? "invalid filename or wrong extension" : "wrong file extension");
        }
        ApiError.failIf(!spec.holds(content), "storage '" + spec.id() + "' " + lacksContent.replace("%s", content));
        return new IncomingFile(
                store,
                name,
                call.find("checksum-algorithm").orElse(""),
                call.find("checksum").orElse(""));
    }

    String path() {
        return store.spec().path(name);
    }

    /** Passes when no checksum was given. */
    void verify(Timeline timeline, Path file, String suffix) throws IOException {
        if (!checksum.isEmpty()) {
            String actual = timeline.withoutLock(() -> Digests.of(algorithm, file));
            ApiError.failIf(
                    !actual.equalsIgnoreCase(checksum),
                    "checksum mismatch: got '" + actual + "' != expect '" + checksum + "'" + suffix);
        }
    }

    /** Runs the task's work on a temporary file, which is deleted unless that succeeds. */
    static void deleteOnFailure(Path file, Timeline.IoWork<?> work) {
        try {
            try {
                work.run();
            } catch (ApiError | IOException e) {
                Files.deleteIfExists(file);
                throw e;
            }
        } catch (IOException e) {
            throw ApiError.failure(e.toString());
        }
    }
}
