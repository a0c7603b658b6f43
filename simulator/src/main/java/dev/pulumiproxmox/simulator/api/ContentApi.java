package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.matching;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Sizes;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.storage.Store;
import dev.pulumiproxmox.simulator.storage.Volume;
import dev.pulumiproxmox.simulator.storage.VolumeName;
import dev.pulumiproxmox.simulator.task.Task;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The volumes on a storage. */
final class ContentApi {
    private static final String CONTENT = Router.STORAGE + "/content";

    private ContentApi() {}

    static void register(Router router) {
        router.on("GET", CONTENT)
                .needs(StorageApi.PATH, StorageApi.MAY_SEE)
                .takes(Schema.of("content", Formats.CONTENTS).with("vmid", Formats.VMID))
                .returns(ContentApi::list);
        router.on("POST", CONTENT)
                .needs(StorageApi.PATH, "Datastore.AllocateSpace")
                .takes(Schema.of("filename", text().required())
                        .with("size", matching("\\d+[MG]?").required())
                        .with("vmid", Formats.VMID.required())
                        .with("format", oneOf("raw qcow2 subvol vmdk")))
                .returns(ContentApi::allocate);
        router.on("GET", CONTENT + "/{volume}").returns(ContentApi::read);
        router.on("PUT", CONTENT + "/{volume}")
                .takes(Schema.of("notes", text()).flags("protected"))
                .runs(ContentApi::setAttributes);
        router.on("DELETE", CONTENT + "/{volume}")
                .needs(StorageApi.PATH, "Datastore.Allocate")
                .takes(Schema.of("delay", integer().min(1).max(30)))
                .returns(ContentApi::delete);
    }

    private static List<Row> list(Call call) {
        Store store = StorageApi.store(call);
        return (call.find("vmid").isPresent() ? store.ownedBy(call.vmId()) : store.all())
                .stream()
                        .filter(volume -> store.spec().holds(contentOf(call, volume))
                                && call.allows("content", contentOf(call, volume))
                                && mayAccess(call, volume))
                        .map(volume -> listed(store, volume).with("content", contentOf(call, volume)))
                        .toList();
    }

    /** For {@code import} content, the list shows the size of the file, not of the disk in it. */
    private static Row listed(Store store, Volume volume) {
        VolumeName name = volume.name();
        var row = Row.of("volid", volume.id()).with("ctime", volume.created());
        if (!name.isImage()) {
            String format =
                    switch (name.content()) {
                        case "iso" -> "iso";
                        case "snippets" -> "snippet";
                        case "vztmpl" ->
                            name.name()
                                    .replaceFirst(".*\\.tar\\.(?=\\w+$)", "t")
                                    .replaceFirst(".*\\.", "");
                        default -> name.format();
                    };
            return row.with("format", format).with("size", volume.used());
        }
        row.with("format", name.format()).with("size", volume.size()).with("vmid", name.owner());
        if (store.spec().type().isDirectory()) {
            row.with("used", volume.used())
                    .with("parent", name.base() == null ? NullNode.getInstance() : "../" + name.base());
        }
        return row;
    }

    private static Row read(Call call) {
        call.cluster().storages.checkAccess(call.caller(), 0, volumeId(call));
        var location = call.cluster().storages.locate(call.node(), volumeId(call));
        Volume volume = location.find()
                .orElseThrow(() -> ApiError.failure("volume_size_info on '" + volumeId(call) + "' failed - no format"));
        return Row.of("path", location.path())
                .with("format", volume.name().format())
                .with("size", volume.size())
                .with("used", volume.used());
    }

    private static String allocate(Call call) {
        Store store = StorageApi.store(call);
        String file = call.get("filename");
        String format = call.find("format").orElse("raw");
        var extension = Pattern.compile("\\.(raw|qcow2|vmdk)$").matcher(file);
        boolean hasExtension = extension.find();
        if (hasExtension && !call.allows("format", extension.group(1))) {
            throw ApiError.badParameter(
                    "format", "different storage formats (" + format + " != " + extension.group(1) + ")");
        }
        store.requireAllocation();
        boolean inDirectory = store.spec().type().isDirectory();
        ApiError.failIf(
                inDirectory && !file.isEmpty() && !hasExtension, "unable to parse volume filename '" + file + "'");
        VolumeName name = file.isEmpty()
                ? store.freeName(call.vmId(), format)
                : store.parse(inDirectory ? call.vmId() + "/" + file : file);
        ApiError.failIf(
                name.owner() != call.vmId(), "illegal name '" + file + "' - should be 'vm-" + call.vmId() + "-*'");
        String size = call.get("size");
        return store.allocate(name, Sizes.parse(size.matches("\\d+") ? size + "K" : size), null)
                .id();
    }

    /** Only backups have notes or protection, and the simulator has no backups. */
    private static void setAttributes(Call call) {
        call.cluster().storages.checkAccess(call.caller(), 0, volumeId(call));
        ApiError.failIf(call.find("notes").isPresent(), "only backups can have notes");
        ApiError.failIf(call.find("protected").isPresent(), "only backups support attribute 'protected'");
    }

    /** A disk counts as {@code rootdir} while a container has its owner's id. */
    private static String contentOf(Call call, Volume volume) {
        return call.cluster().vms.findContainer(volume.name().owner()).isPresent()
                ? "rootdir"
                : volume.name().content();
    }

    /** Nothing checks whether a VM uses the volume, or whether it is there at all. */
    private static @Nullable String delete(Call call) {
        String volumeId = volumeId(call);
        var location = call.cluster().storages.locate(call.node(), volumeId);
        String subject = (location.name().isImage() ? location.name().owner() + "@" : "") + call.get("storage");
        Task task = call.fork("imgdel", subject, deletion -> {
            deletion.simulateWork();
            location.free();
            deletion.log("Removed volume '" + volumeId + "'");
        });
        return call.afterDelay("delay", task, "");
    }

    private static String volumeId(Call call) {
        String volume = call.get("volume");
        if (!Storages.isVolumeId(volume)) {
            return call.get("storage") + ":" + volume;
        }
        if (!Storages.storageOf(volume).equals(call.get("storage"))) {
            throw ApiError.badParameter(
                    "volume",
                    "storage ID mismatch (" + Storages.storageOf(volume) + " != " + call.get("storage") + ")\n");
        }
        return volume;
    }

    private static boolean mayAccess(Call call, Volume volume) {
        try {
            call.cluster().storages.checkAccess(call.caller(), 0, volume.id());
            return true;
        } catch (ApiError hidden) {
            return false;
        }
    }
}
