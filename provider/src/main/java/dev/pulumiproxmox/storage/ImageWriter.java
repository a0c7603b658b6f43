package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Payload;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.StorageFiles;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.pve.Watch;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Gets an image onto a node: by the node's own download where that can work, else through this machine. */
final class ImageWriter implements Copies.Writer, AutoCloseable {
    /** The image is not in the format that its file name on the storage would say. */
    static final class WrongFormat extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final String format;

        WrongFormat(String format, String message) {
            super(message);
            this.format = format;
        }
    }

    private final ImageInputs image;
    private final boolean secretUrl;
    private final StorageFiles files;
    private final Watch watch;
    private final StagedImage staged;

    ImageWriter(Props<ImageInputs> inputs, Connection connection, Watch watch) {
        this.image = inputs.value();
        this.secretUrl = inputs.isSecret(ImageRules.URL);
        this.files = connection.cluster().files();
        this.watch = watch;
        this.staged = new StagedImage(image, connection, watch);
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
                    "Give url or source");
        }
        String url = urlForNodes(file);
        // A node's download gets its name only once it is whole and verified.
        if (url != null && (found != null || download(node, file, url))) return;
        Payload payload = staged.payload();
        String named = SourceName.of(file.fileName()).extension();
        if (file.content().equals("import") && !named.equals(staged.format())) refuseFormat(named);
        if (found == null || found != payload.size()) files.upload(watch, node, file, payload);
    }

    /** Proxmox would take a qcow2 file as .raw, and make a disk of it that does not boot. */
    private void refuseFormat(String named) {
        String format = staged.format();
        throw new WrongFormat(
                format,
                (image.fileName() != null ? "fileName" : image.url() != null ? "url" : "source") + ": its name says "
                        + named + ", but the image's bytes are " + (format.equals("raw") ? "not" : format)
                        + ". Check the source, or give it a name that ends in ." + format + ".");
    }

    /** Null if the provider must see the bytes first, or the URL must stay out of the node's task log. */
    private @Nullable String urlForNodes(VolumeId file) {
        String url = image.url();
        SourceName name = image.sourceName();
        if (url == null || secretUrl || ImageRules.hasLogin(url) || name.compression() != null) return null;
        boolean isWhatItSeems = name.diskFormat().isPresent()
                || (name.extension().equals("img") && !file.fileName().endsWith(".raw"));
        return isWhatItSeems ? url.substring(0, 5).toLowerCase(Locale.ROOT) + url.substring(5) : null;
    }

    /** False if the provider may do better. */
    private boolean download(String node, VolumeId file, String url) {
        try {
            files.download(watch, node, file, url, image.expectedChecksum().orElse(null));
            return true;
        } catch (PveException.Refused refused) {
            if (!refused.forbidden()) throw refused;
        } catch (PveException.TaskFailed failed) {
            // wget's codes for a network and a TLS failure.
            boolean cutOff = failed.says("exit code 4") || failed.says("exit code 5");
            boolean guessedWrong = image.extension().isEmpty() && failed.says("failed to verify file");
            if (!cutOff && !guessedWrong) throw failed;
        }
        return false;
    }

    @Override
    public void close() {
        staged.close();
    }
}
