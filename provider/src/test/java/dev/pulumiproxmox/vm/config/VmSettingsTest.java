package dev.pulumiproxmox.vm.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.protocol.model.Property;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Shape;
import dev.pulumiproxmox.settings.Pve;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.vm.args.VmArgs;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VmSettingsTest {
    /** The properties that the planners handle themselves. */
    private static final String PLANNED =
            "node|vmId|template|started|rebootOnChange|forceStopAfter|waitFor|removeDevices|extraConfig"
                    + "|(cloneFrom|cloudInit)\\..*|(disks\\.scsi0|efiDisk|tpm)\\.(storage|size|fileId|volume|format|multiAttach)";

    @Test
    void everyPropertyHasAPlaceInTheConfiguration() {
        assertThat(leaves(PropertyPath.ROOT, new Shape.Nested(VmArgs.class)))
                .filteredOn(path -> !path.toString().matches(PLANNED))
                .isNotEmpty()
                .allSatisfy(path -> assertThat(VmSettings.CATALOG.settingAt(path))
                        .as("%s", path)
                        .isPresent());
    }

    @Test
    void noTwoPropertiesShareAPlace() {
        assertThat(VmSettings.CATALOG.settings()).extracting(Setting::address).doesNotHaveDuplicates();
        assertThat(VmSettings.CATALOG.deviceKinds())
                .allSatisfy(kind ->
                        assertThat(kind.settings()).extracting(Setting::address).doesNotHaveDuplicates());
    }

    @Test
    void aKeyHasEitherAPropertyOrAReason() {
        assertThat(VmSettings.LEFT_OUT.keySet())
                .allSatisfy(key -> assertThat(VmSettings.propertyOf(key)).isEmpty());
    }

    @Test
    void theOptionsOfAKeyAgreeOnItsPrivilege() {
        assertThat(VmSettings.CATALOG.settings()).allSatisfy(setting -> assertThat(
                        VmSettings.CATALOG.privilegesOf(setting.address().key(), VmConfig.EMPTY))
                .hasSizeLessThan(2));
    }

    @Test
    void everyHotplugRuleIsAConstantOrAFeature() {
        Stream<String> ofDevices = VmSettings.CATALOG.deviceKinds().stream()
                .flatMap(kind -> Stream.concat(
                        Stream.of(kind.hotplug()), kind.settings().stream().map(Setting::hotplug)));
        assertThat(Stream.concat(
                        ofDevices, VmSettings.CATALOG.settings().stream().map(Setting::hotplug)))
                .isSubsetOf(Pve.ALWAYS, Pve.NEVER, "network", "disk", "cpu", "memory", "usb");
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
