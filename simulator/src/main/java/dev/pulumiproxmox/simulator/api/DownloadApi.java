package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.storage.Blob;
import dev.pulumiproxmox.simulator.storage.LoopbackWeb;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.task.Task;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/** Downloads, which never overwrite, and the appliance list. */
final class DownloadApi {
    private static final Field URL = matching("https?://.*").required();

    private DownloadApi() {}

    static void register(Router router) {
        router.on("GET", Router.NODE + "/aplinfo")
                .returns(call -> call.cluster().appliances.list());
        router.on("GET", Router.NODE + "/query-url-metadata")
                .guardedBy(DownloadApi::requireNetwork)
                .takes(Schema.of("url", URL).flags("verify-certificates"))
                .returns(DownloadApi::metadata);
        router.on("POST", Router.STORAGE + "/download-url")
                .guardedBy(call -> {
                    call.caller().require("/storage/" + call.get("storage"), "Datastore.AllocateTemplate");
                    requireNetwork(call);
                })
                .takes(IncomingFile.parameters()
                        .with("url", URL)
                        .with("compression", text())
                        .flags("verify-certificates"))
                .returns(DownloadApi::download);
    }

    private static void requireNetwork(Call call) {
        Caller caller = call.caller();
        if (!caller.has("/nodes/" + call.node(), "Sys.AccessNetwork")
                && !(caller.has("/", "Sys.Audit") && caller.has("/", "Sys.Modify"))) {
            throw ApiError.forbidden("");
        }
    }

    private static Row metadata(Call call) {
        String url = call.get("url");
        try {
            return call.cluster().timeline.withoutLock(() -> {
                HttpURLConnection answer = LoopbackWeb.open("HEAD", url);
                ApiError.failIf(
                        answer.getResponseCode() / 100 != 2,
                        "invalid server response: '" + answer.getResponseCode() + " " + answer.getResponseMessage()
                                + "'");
                return Row.of(
                                "filename",
                                Text.unescape(url.replaceAll("[?#].*", "").replaceAll(".*/", "")))
                        .with("size", answer.getContentLengthLong() < 0 ? null : answer.getContentLengthLong())
                        .with(
                                "mimetype",
                                answer.getContentType() == null
                                        ? null
                                        : answer.getContentType().replaceAll(";.*", ""));
            });
        } catch (IOException e) {
            throw ApiError.failure("invalid server response: '500 Can't connect: " + e.getMessage() + "'");
        }
    }

    private static String download(Call call) {
        var incoming = IncomingFile.of(call, "is not configured for content-type '%s'");
        Path file = call.cluster().storages.newFile();
        Consumer<Task> body = task -> IncomingFile.deleteOnFailure(file, () -> {
            call.find("compression").ifPresent(method -> {
                ApiError.failIf(
                        !call.get("content").equals("iso"), "decompression not supported for " + call.get("content"));
                ApiError.failIf(!method.matches("gz|lzo|zst|bz2"), "no decompression method found");
                ApiError.failIf(!method.equals("gz"), "the simulator decompresses only gz, not " + method);
            });
            task.log("downloading " + call.get("url") + " to " + incoming.path());
            Optional<Blob> existing = incoming.store().find(incoming.name()).map(Volume::blob);
            if (existing.isPresent()) {
                ApiError.failIf(
                        incoming.checksum().isEmpty(), "refusing to override existing file '" + incoming.path() + "'");
                incoming.verify(call.cluster().timeline, existing.get().file(), ", aborting");
                task.log("calculating checksum of existing file...OK, got correct file already, no need to download");
            } else {
                store(call, task, incoming, file);
            }
            return file;
        });
        return call.fork("download", incoming.name().name(), body).upid().toString();
    }

    private static void store(Call call, Task task, IncomingFile incoming, Path file) throws IOException {
        Timeline timeline = call.cluster().timeline;
        long size = fetch(timeline, task, call.get("url"), file);
        task.simulateWork(Duration.ZERO, done -> "%6dK ........ ........ ........ ........ %2d%% 50.0M 1s"
                .formatted((long) (size * done) / Sizes.KIB, Math.round(done * 100)));
        incoming.verify(timeline, file, "");
        if (call.find("compression").isPresent()) {
            Path packed = Files.move(file, call.cluster().storages.newFile());
            timeline.withoutLock(() -> {
                try (var in = new GZIPInputStream(Files.newInputStream(packed, StandardOpenOption.DELETE_ON_CLOSE))) {
                    return Files.copy(in, file);
                }
            });
        }
        try {
            var blob = new Blob(
                    file,
                    incoming.name().format(),
                    incoming.path() + ".tmp_dwnl." + task.upid().pid());
            incoming.store().putFile(incoming.name(), blob);
        } catch (ApiError e) {
            throw e.prefixed("failed to verify file: ");
        }
        task.log("download of '" + call.get("url") + "' to '" + incoming.path() + "' finished");
    }

    /** Fails with wget's exit codes: 4 for the network, 8 for an error from the server. */
    private static long fetch(Timeline timeline, Task task, String url, Path file) {
        try {
            HttpURLConnection answer = timeline.withoutLock(() -> LoopbackWeb.open("GET", url));
            String status = answer.getResponseCode() + " " + answer.getResponseMessage();
            task.log("HTTP request sent, awaiting response... " + status);
            if (answer.getResponseCode() / 100 != 2) {
                task.log("ERROR " + status.replaceFirst(" ", ": ") + ".");
                answer.disconnect();
                throw ApiError.failure("download failed: exit code 8");
            }
            return timeline.withoutLock(() -> {
                try (var in = answer.getInputStream()) {
                    return Files.copy(in, file);
                }
            });
        } catch (IOException e) {
            task.log("failed: " + e.getMessage());
            throw ApiError.failure("download failed: exit code 4");
        }
    }
}
