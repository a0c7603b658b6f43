package dev.pulumiproxmox.cloudinit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.stephenc.javaisotools.iso9660.ConfigException;
import com.github.stephenc.javaisotools.iso9660.ISO9660Directory;
import com.github.stephenc.javaisotools.iso9660.ISO9660File;
import com.github.stephenc.javaisotools.iso9660.ISO9660RootDirectory;
import com.github.stephenc.javaisotools.iso9660.impl.CreateISO;
import com.github.stephenc.javaisotools.iso9660.impl.ISO9660Config;
import com.github.stephenc.javaisotools.joliet.impl.JolietConfig;
import com.github.stephenc.javaisotools.joliet.impl.JolietNamingConventions;
import com.github.stephenc.javaisotools.rockridge.impl.RockRidgeConfig;
import com.github.stephenc.javaisotools.sabre.HandlerException;
import com.github.stephenc.javaisotools.sabre.impl.ByteArrayDataReference;
import java.io.FileNotFoundException;
import java.util.Map;

/** Writes an ISO 9660 image with Rock Ridge names for Linux and Joliet names for Windows. */
final class Iso {
    private Iso() {}

    /** One at a time, because the library keeps its options in static fields. */
    static synchronized byte[] write(String label, Map<String, String> filesByPath) {
        try {
            ISO9660RootDirectory root = new ISO9660RootDirectory();
            for (Map.Entry<String, String> file : filesByPath.entrySet()) {
                int slash = file.getKey().lastIndexOf('/');
                ISO9660Directory directory =
                        slash < 0 ? root : root.addPath(file.getKey().substring(0, slash));
                directory.addFile(new ISO9660File(
                        new ByteArrayDataReference(file.getValue().getBytes(UTF_8)),
                        file.getKey().substring(slash + 1),
                        0L));
            }
            // The setter would turn config-2 into CONFIG_2.
            ISO9660Config primary = new ISO9660Config() {
                @Override
                public String getVolumeID() {
                    return label;
                }
            };
            JolietConfig joliet = new JolietConfig();
            joliet.setVolumeID(label);
            // Else Windows sees "user-data."; the setter for this prints to standard output.
            JolietNamingConventions.FORCE_DOT_DELIMITER = false;
            IsoBuffer image = new IsoBuffer();
            new CreateISO(image, root).process(primary, new RockRidgeConfig(), joliet, null);
            return image.bytes();
        } catch (HandlerException | ConfigException | FileNotFoundException e) {
            throw new IllegalStateException("could not write the cloud-init ISO", e);
        }
    }
}
