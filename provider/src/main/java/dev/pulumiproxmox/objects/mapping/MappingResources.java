package dev.pulumiproxmox.objects.mapping;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.objects.ObjectApi;
import dev.pulumiproxmox.objects.ObjectResource;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.pve.MappingType;
import java.util.List;
import java.util.stream.Stream;

/** The resource mappings. */
public final class MappingResources {
    private MappingResources() {}

    public static List<Resource<?, ?>> all(Connection connection) {
        return Stream.<ObjectApi<?>>of(
                        new PciMappingApi(),
                        new MappingApi<>(UsbMappingArgs.class, MappingType.USB, "devices"),
                        new MappingApi<>(DirectoryMappingArgs.class, MappingType.DIRECTORY, "directories"))
                .<Resource<?, ?>>map(api -> ObjectResource.of(connection, api))
                .toList();
    }
}
