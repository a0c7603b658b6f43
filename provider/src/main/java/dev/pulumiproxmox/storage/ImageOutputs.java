package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Hidden;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.OneOf;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outputs of an Image.
 *
 * @param earlierFiles see {@link EarlierFiles}
 */
public record ImageOutputs(
        @Inline FileState file,
        @Doc("`import` for a disk image, `iso` for what goes in a CD-ROM drive.")
                @OneOf(
                        name = "ImageContentType",
                        values = {"import", "iso"})
                String contentType,
        @Doc("In MiB, rounded up: the size of the disk that the image holds, which is the least that a VM's disk made "
                        + "from it can have; or the size of the ISO.")
                int sizeMb,
        @Hidden @Nullable List<String> earlierFiles) {

    static ImageOutputs of(FileState file, int sizeMb, @Nullable List<String> earlierFiles) {
        return new ImageOutputs(file, file.file().content(), sizeMb, earlierFiles);
    }
}
