package dev.pulumiproxmox.pve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The ISOs, import images and container templates on storages. When the reply to a write is lost, it reads the storage before it tries
 * again.
 */
public final class StorageFiles {
    private static final int ATTEMPTS = 3;

    private final PveApi api;
    private final UploadRoutes routes;
    private final Map<List<String>, SharedRead<Map<VolumeId, Long>>> listings = new ConcurrentHashMap<>();

    private final Map<String, SharedRead<Boolean>> earlierUploads = new ConcurrentHashMap<>();

    StorageFiles(PveApi api, UploadRoutes routes) {
        this.routes = routes;
        this.api = api;
    }

    /** The files of one content type, with their sizes in bytes. It follows this run's uploads and deletions. */
    public SharedRead<Map<VolumeId, Long>> list(String node, String storage, String content) {
        ApiRequest request = ApiRequest.get(
                        "list storage " + storage + " on node " + node, ApiPath.storage(node, storage, "content"))
                .with("content", content);
        return listings.computeIfAbsent(
                List.of(node, storage, content),
                key -> new SharedRead<>(
                        "Proxmox to " + request.purpose(), context -> index(api.get(context, request))));
    }

    /** The list that would hold this file. */
    public SharedRead<Map<VolumeId, Long>> listAround(String node, VolumeId file) {
        return list(node, file.storage(), file.content());
    }

    /** Always sends a request. */
    public boolean exists(CallContext context, String node, VolumeId file) {
        return listAround(node, file).fresh(context).containsKey(file);
    }

    /** The size of the disk that a volume holds, which for a qcow2 file is more than that of the file. */
    public DiskSize virtualSize(CallContext context, String node, VolumeId volume) {
        ApiRequest request = ApiRequest.get("read the size of " + volume + " on node " + node, path(node, volume));
        return new DiskSize(api.get(context, request).path("size").asLong());
    }

    /** Returns once the whole file is on the node. Proxmox silently overwrites a file of the same name. */
    public void upload(CallContext context, String node, VolumeId file, Payload payload) {

        // Proxmox lists no checksums, so an older file of the same size cannot be told from this one.
        boolean sizeIdentifiesIt = listAround(node, file)
                .known()
                .filter(files -> files.getOrDefault(file, -1L) == payload.size())
                .isEmpty();
        routes.worked(
                new Upload(api, context, node, file, payload).send(routes.to(context, node, file.storage()), () -> {
                    awaitArrival(context, node, file);
                    return sizeIdentifiesIt
                            && listAround(node, file).fresh(context).getOrDefault(file, -1L) == payload.size();
                }));
        listAround(node, file).known().ifPresent(files -> files.put(file, payload.size()));
    }

    /** Has the node fetch a URL, which it writes to the task's log. It needs Sys.AccessNetwork, and never overwrites. */
    public void download(CallContext context, String node, VolumeId file, String url, @Nullable Checksum checksum) {
        String purpose = "download " + file + " on node " + node;
        ApiRequest request = ApiRequest.post(purpose, ApiPath.storage(node, file.storage(), "download-url"))
                .with("url", url)
                .with("content", file.content())
                .with("filename", file.fileName())
                .with("checksum-algorithm", checksum == null ? null : checksum.algorithm())
                .with("checksum", checksum == null ? null : checksum.hex());
        checked(context, purpose, () -> api.runHeavy(context, node, request), () -> {
            awaitArrival(context, node, file);
            return exists(context, node, file);
        });
        listAround(node, file).fresh(context);
    }

    /** What a web server reports about a URL when the node asks for its headers. */
    public record UrlFacts(String mimeType, long size) {}

    /**
     * Empty if the server gives no headers, or the node may not ask. The size is 0 if the server does not report it.
     */
    public Optional<UrlFacts> askAbout(CallContext context, String node, String url) {
        try {
            JsonNode facts = api.get(
                    context,
                    ApiRequest.get(
                                    "ask node " + node + " about the image's URL",
                                    ApiPath.node(node, "query-url-metadata"))
                            .with("url", url));
            return Optional.of(new UrlFacts(
                    facts.path("mimetype").asText(), facts.path("size").asLong()));
        } catch (PveException.Refused | PveException.Unreachable unanswered) {
            return Optional.empty();
        }
    }

    /**
     * Waits for tasks that may be writing this file. An upload task does not say which file it writes, and the file has
     * its final name before it is complete. The task runs on the node that took the request, which the API calls {@code
     * localhost}.
     */
    public void awaitArrival(CallContext context, String node, VolumeId file) {
        for (String runner : List.of(node, "localhost")) {
            api.awaitTasks(
                    context,
                    PveApi.activeTasks(runner),
                    task -> task.type().equals("imgcopy")
                            || (task.type().equals("download")
                                    && task.node().equals(node)
                                    && task.subject().equals(file.fileName())));
        }
    }

    /** Waits, once in a run, for any upload to this node that an earlier run left unfinished. */
    public void awaitEarlierUploads(CallContext context, String node) {
        for (String runner : List.of(node, "localhost")) {
            earlierUploads
                    .computeIfAbsent(
                            runner,
                            key -> new SharedRead<>(
                                    "earlier uploads to end",
                                    waiter -> api.awaitTasks(waiter, PveApi.activeTasks(runner), task -> task.type()
                                            .equals("imgcopy"))))
                    .get(context);
        }
    }

    /** Only the gate may call this. It succeeds if the file, or its whole storage, is already gone. It needs Datastore.Allocate. */
    public void delete(CallContext context, String node, VolumeId file) {
        String purpose = "delete " + file + " on node " + node;
        try {
            checked(
                    context,
                    purpose,
                    () -> api.run(
                            context,
                            ApiRequest.delete(purpose, path(node, file)).cleared()),
                    () -> !exists(context, node, file));
        } catch (PveException.Refused | PveException.TaskFailed e) {
            if (!e.says("does not exist") && !e.says("No such file")) throw e;
        }
        listAround(node, file).known().ifPresent(files -> files.remove(file));
    }

    /** The storage was removed from the cluster or from this node. One that is only disabled or offline may come back. */
    public static boolean meansNoStorage(PveException.Refused refused) {
        return refused.reason().matches(".*storage '[^']+' (does not exist|is not available on node).*");
    }

    private static void checked(CallContext context, String purpose, Runnable write, BooleanSupplier happened) {
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.linear(300), context);
        while (true) {
            try {
                write.run();
                return;
            } catch (PveException.OutcomeUnknown lost) {
                context.progress(purpose + ": the reply was lost, checking");
                boolean last = retry.isLast();
                retry.pause("Proxmox to " + purpose);
                if (happened.getAsBoolean()) return;
                if (last) throw lost;
            }
        }
    }

    private static ApiPath path(String node, VolumeId volume) {
        return ApiPath.storage(node, volume.storage(), "content", volume);
    }

    private static Map<VolumeId, Long> index(JsonNode list) {
        Map<VolumeId, Long> files = new ConcurrentHashMap<>();
        for (JsonNode entry : list) {
            VolumeId.parse(entry.path("volid").asText())
                    .ifPresent(file -> files.put(file, entry.path("size").asLong()));
        }
        return files;
    }
}
