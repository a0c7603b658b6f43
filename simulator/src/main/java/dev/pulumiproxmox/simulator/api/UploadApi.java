package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.storage.Blob;
import dev.pulumiproxmox.simulator.task.Task;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Uploads, which overwrite silently. The task runs on the node that took the request, whichever gets the file. */
final class UploadApi {
    private UploadApi() {}

    static void register(Router router) {
        router.on("POST", Router.STORAGE + "/upload")
                .needs(StorageApi.PATH, "Datastore.AllocateTemplate")
                .takes(IncomingFile.parameters())
                .returns(UploadApi::upload);
    }

    private static String upload(Call call) {
        Cluster cluster = call.cluster();
        var incoming = IncomingFile.of(call, "does not support '%s' content");
        Path received =
                Optional.ofNullable(call.upload()).orElseThrow(() -> ApiError.failure("missing temporary file name"));
        // The request deletes its own file when it ends, which may be before the task does.
        Path file = cluster.storages.newFile();
        IncomingFile.deleteOnFailure(file, () -> Files.move(received, file));
        String shown = "/var/tmp/pveupload-" + Digests.sha1(file.toString()).substring(0, 32);
        Consumer<Task> body = task -> IncomingFile.deleteOnFailure(file, () -> {
            task.log("starting file import from: " + shown);
            incoming.verify(cluster.timeline, file, "");
            var blob = new Blob(file, incoming.name().format(), shown);
            task.log("target node: " + call.node());
            task.log("target file: " + incoming.path());
            task.log("file size is: " + blob.fileSize());
            task.simulateWork();
            incoming.store().putFile(incoming.name(), blob);
            task.log("finished file import successfully");
            return blob;
        });
        return cluster.tasks
                .fork(call.entryNode(), "imgcopy", "", call.caller().id(), body)
                .upid()
                .toString();
    }
}
