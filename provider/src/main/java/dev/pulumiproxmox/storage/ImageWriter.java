package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Appliance;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Payload;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.StorageFiles;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Puts an image on a node. The node downloads it where that can work, and otherwise this machine uploads it. */
final class ImageWriter implements FileCopies.Writer, AutoCloseable {
    /** The image is not in the format that its file name on the storage would say. */
    static final class WrongFormat extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final String format;

        WrongFormat(String format, String message) {
            super(message);
            this.format = format;
        }
    }

    /** A larger file is assumed not to be a web page. */
    private static final long LARGEST_PAGE = 8 << 20;

    private static final int SECTOR = 512;

    private final ImageInputs image;
    private final boolean secretUrl;
    private final Gate gate;
    private final StorageFiles files;
    private final CallContext context;
    private final StagedImage staged;

    /** @param listed the entry of the appliance list to fetch, if that is the source */
    ImageWriter(
            Props<ImageInputs> inputs,
            @Nullable Appliance listed,
            String content,
            FileLocation clusterFacts,
            Connection connection,
            Gate gate) {
        this.gate = gate;
        this.image = inputs.value().from(listed);
        this.secretUrl = inputs.isSecret(image.originPath());
        this.files = connection.cluster().files();
        this.context = gate.context();
        this.staged = new StagedImage(image, content, clusterFacts.room(), connection, context);
    }

    @Override
    public boolean isLarge() {
        return true;
    }

    @Override
    public void write(String node, VolumeId file, @Nullable Long found) {
        if (!image.hasSource()) {
            throw new UserError(
                    ImageRules.URL,
                    "node " + node + " lacks the file, and Proxmox cannot copy it from another node",
                    "Give url, source or appliance");
        }
        String url = urlForNodes(file);
        if (url != null) {
            // A node's download gets its final name only once it is complete and verified.
            Long size = found != null ? found : download(node, file, url);
            if (size != null && !mayBeWebPage(file, size)) return;
            if (size != null) discard(node, file);
            files.upload(context, node, file, verified(file));
        } else if (found == null || found != verified(file).size()) {
            files.upload(context, node, file, verified(file));
        }
    }

    /**
     * Fetches and checks the image before it takes the place of another.
     *
     * @param trial a free name on the same storage, for a URL that only the nodes can reach
     * @return its size
     */
    long verify(String node, VolumeId file, VolumeId trial) {
        try {
            return verified(file).size();
        } catch (UserError unread) {
            String url = urlForNodes(file);
            if (url == null || !staged.isOutOfReach()) throw unread;
            files.awaitArrival(context, node, trial);
            if (files.exists(context, node, trial)) discard(node, trial);
            Long size = download(node, trial, url);
            if (size != null) discard(node, trial);
            if (size == null || mayBeWebPage(file, size)) throw unread;
            return size;
        }
    }

    /** Proxmox checks an upload before it overwrites anything. A node's download never overwrites. */
    @Override
    public void overwrite(String node, VolumeId file) {
        if (staged.isOutOfReach()) {
            gate.deleteToStoreAgain(node, file);
            write(node, file, null);
        } else {
            files.upload(context, node, file, verified(file));
        }
    }

    private Payload verified(VolumeId file) {
        Payload payload = staged.payload();
        String named = SourceName.of(file.fileName()).storedExtension();
        if (!file.content().equals("iso") && !named.equals(staged.format())) refuseFormat(named);
        return payload;
    }

    /**
     * Proxmox accepts any bytes as an ISO, a raw disk or an OS template. The first two consist of whole sectors, which a
     * web page hardly ever does. A small OS template is inspected too.
     */
    private boolean mayBeWebPage(VolumeId file, long size) {
        return isUnchecked(file) && size < LARGEST_PAGE && (size == 0 || size % SECTOR != 0);
    }

    private boolean isUnchecked(VolumeId file) {
        return image.checksum() == null
                && (!file.content().equals("import") || file.fileName().endsWith(".raw"));
    }

    /** Deletes what a node has just downloaded. */
    private void discard(String node, VolumeId file) {
        try {
            gate.deleteToStoreAgain(node, file);
        } catch (PveException.Refused refused) {
            if (!refused.forbidden()) throw refused;
            context.warn("The unchecked download " + file + " cannot be deleted from node " + node
                    + " without Datastore.Allocate on /storage/" + file.storage() + ".");
        }
    }

    /** Proxmox would take a qcow2 file as .raw, and make a disk of it that does not boot. */
    private void refuseFormat(String named) {
        String format = staged.format();
        throw new WrongFormat(
                format,
                (image.fileName() != null ? ImageRules.FILE_NAME : image.originPath()) + ": its name says "
                        + named + ", but the image's bytes are " + (format.equals("raw") ? "not" : format)
                        + ". Check the source, or give it a name that ends in ." + format + ".");
    }

    /** Null if the provider must see the bytes first, or the URL must stay out of the node's task log. */
    private @Nullable String urlForNodes(VolumeId file) {
        String url = image.url();
        SourceName name = image.sourceName();
        if (url == null || secretUrl || ImageRules.hasLogin(url)) return null;
        boolean isDisk = name.diskFormat().isPresent()
                || (name.extension().equals("img") && !file.fileName().endsWith(".raw"));
        boolean isWhatItSeems = file.content().equals("vztmpl")
                ? name.tarFormat().equals(SourceName.of(file.fileName()).tarFormat())
                : isDisk && name.compression() == null;
        return isWhatItSeems ? url.substring(0, 5).toLowerCase(Locale.ROOT) + url.substring(5) : null;
    }

    /** The size of the file; null if the download failed in a way that an upload from this machine may not. */
    private @Nullable Long download(String node, VolumeId file, String url) {
        boolean looksLikePage = isUnchecked(file)
                && files.askAbout(context, node, url)
                        .filter(facts ->
                                facts.mimeType().matches("(?i).*(html|xml|json)") && facts.size() < LARGEST_PAGE)
                        .isPresent();
        if (looksLikePage) return null;
        try {
            files.download(context, node, file, url, image.expectedChecksum().orElse(null));
            return files.listAround(node, file).get(context).get(file);
        } catch (PveException.Refused refused) {
            if (!refused.forbidden()) throw refused;
        } catch (PveException.TaskFailed failed) {
            // wget's codes for a network and a TLS failure.
            boolean cutOff = failed.says("exit code 4") || failed.says("exit code 5");
            boolean guessedWrong = image.extension().isEmpty() && failed.says("failed to verify file");
            if (!cutOff && !guessedWrong) throw failed;
        }
        return null;
    }

    @Override
    public void close() {
        staged.close();
    }
}
