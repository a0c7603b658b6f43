package dev.pulumiproxmox.vm.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.vm.args.VmArgs;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogTest {
    /** What the planners read for themselves. */
    private static final String PLANNED =
            "node|vmId|template|started|rebootOnChange|forceStopAfter|waitFor|removeDevices|extraConfig"
                    + "|(cloneFrom|cloudInit)\\..*|(disks\\.scsi0|efiDisk|tpm)\\.(storage|size|fileId|volume|format|multiAttach)";

    @Test
    void everyPropertyHasAPlaceInTheConfiguration() {
        assertThat(leaves(PropertyPath.ROOT, new Shape.Nested(VmArgs.class)))
                .filteredOn(path -> !path.toString().matches(PLANNED))
                .isNotEmpty()
                .allSatisfy(path ->
                        assertThat(Catalog.settingAt(path)).as("%s", path).isPresent());
    }

    @Test
    void noTwoPropertiesShareAPlace() {
        assertThat(Catalog.settings()).extracting(Setting::address).doesNotHaveDuplicates();
        assertThat(Catalog.deviceKinds())
                .allSatisfy(kind ->
                        assertThat(kind.settings()).extracting(Setting::address).doesNotHaveDuplicates());
    }

    @Test
    void aKeyHasEitherAPropertyOrAReason() {
        assertThat(Catalog.LEFT_OUT.keySet())
                .allSatisfy(key -> assertThat(Catalog.propertyOf(key)).isEmpty());
    }

    private static Stream<PropertyPath> leaves(PropertyPath path, Shape shape) {
        if (shape instanceof Shape.MapOf map && map.entry() instanceof Shape.Nested) {
            return leaves(path.child("scsi0"), map.entry());
        }
        return shape instanceof Shape.Nested nested
                ? Property.allOf(nested.type()).values().stream()
                        .flatMap(property -> leaves(path.child(property.name()), property.shape()))
                : Stream.of(path);
    }
}
