package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Hidden;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.pve.Appliance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outputs of an Image.
 *
 * @param listed the entry that the file came from, so that later copies are the same when the list has changed
 * @param earlierFiles see {@link EarlierFiles}
 */
public record ImageOutputs(
        @Inline FileState file,
        @Doc(
                        "`import` for a disk image, `iso` for what goes in a CD-ROM drive, `vztmpl` for a container's OS template.")
                @OneOf(
                        name = "ImageContentType",
                        values = {"import", "iso", "vztmpl"})
                String contentType,
        @Doc("In MiB, rounded up: the size of the disk that the image holds, which is the least that a VM's disk made "
                        + "from it can have; or the size of the ISO or the OS template.")
                int sizeMb,
        @Doc("The version of `appliance` that is stored, by its full name in the list.") @Nullable String applianceFile,
        @Hidden @Nullable Appliance listed,
        @Hidden @Nullable List<String> earlierFiles) {

    static ImageOutputs of(
            FileState file, int sizeMb, @Nullable Appliance listed, @Nullable List<String> earlierFiles) {
        return new ImageOutputs(
                file, file.file().content(), sizeMb, listed == null ? null : listed.file(), listed, earlierFiles);
    }
}
