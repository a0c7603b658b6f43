package dev.pulumiproxmox.shortform;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    @ParameterizedTest
    @CsvSource({
        "sshKeys,   sshKey,      sshKey",
        "cpus,      cpu,         cpu",
        "storages,  storage,     storage",
        "addresses, address,     address",
        "aliases,   alias,       alias",
        "entries,   entry,       entry",
        "access,    addAccess,   access",
        "hotplug,   addHotplug,  hotplug",
        "packages,  addPackage,  packages",
        "vmIds,     addVmId,     vmId"
    })
    void anEntryIsNamedInTheSingularWhereThatNameIsFree(String property, String listItem, String mapEntry) {
        assertThat(Names.listItem(property, Set.of(property, "vmId")::contains)).isEqualTo(listItem);
        assertThat(Names.mapEntry(property)).isEqualTo(mapEntry);
    }
}
