package dev.pulumiproxmox.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.protocol.model.Keys;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.PropertyString;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Uses a catalog on a record that is not a VM. */
class CatalogTest {
    public record Job(
            @Pve(value = "comment", as = Meaning.Trimmed.class, privilege = "Sys.Modify") @Nullable String comment,
            @Pve(value = "enabled", unset = "1", shown = true, hotplug = Pve.ALWAYS) @Nullable Boolean enabled,
            @Pve(value = "nodes", as = Meaning.AnyOrder.class) @Nullable List<String> nodes,
            @Pve(value = "prune.keep-last", privilege = "Datastore.Allocate") @Nullable Integer keepLast,
            @Device(privilege = "Mapping.Use", hotplug = "mail")
                    @Keys(value = "target[0-3]", fix = "Use target0")
                    @Nullable
                    Map<String, Target> targets) {}

    public record Target(@Pve(".to") @Nullable String address) {}

    public record Group(@Pve("comment") @Nullable String notes) {}

    private record Stored(Map<String, String> values) implements Configuration {
        @Override
        public Map<String, String> options(String key) {
            return new LinkedHashMap<>(
                    PropertyString.parse(values.getOrDefault(key, ""), null).options());
        }
    }

    private static final Address KEEP_LAST = new Address("prune", "keep-last");
    private static final Job NIGHTLY =
            new Job(" nightly ", false, List.of("b", "a"), 3, Map.of("target1", new Target("ops")));
    private static final Stored STORED = new Stored(Map.of(
            "comment",
            "nightly",
            "enabled",
            "no",
            "nodes",
            "a,b",
            "prune",
            "keep-daily=7,keep-last=3",
            "target1",
            "to=ops"));

    private final Catalog<Job> catalog = new Catalog<>(Job.class, Dialect.PLAIN);

    @Test
    void declaresEachValueInProxmoxsSpelling() {
        Declared declared = catalog.declared(Props.of(NIGHTLY));

        assertThat(declared.values().values())
                .extracting(Declared.DeclaredValue::text)
                .containsExactlyInAnyOrder("nightly", "0", "b;a", "3", "ops");
        assertThat(declared.devices()).isEqualTo(Map.of("target1", PropertyPath.of("targets", "target1")));
    }

    @Test
    void leavesOutAnUnknownValue() {
        assertThat(catalog.declared(Props.of(NIGHTLY).withUnknown("keepLast")).values())
                .hasSize(4)
                .doesNotContainKey(KEEP_LAST);
    }

    @Test
    void comparesByMeaning() {
        assertThat(catalog.declared(Props.of(NIGHTLY)).values().values())
                .allMatch(value -> value.isMetBy(STORED))
                .noneMatch(value -> value.isMetBy(new Stored(Map.of())));
    }

    @Test
    void readsAConfigurationBack() {
        assertThat(readBack(STORED))
                .isEqualTo(new Job("nightly", false, List.of("a", "b"), 3, Map.of("target1", new Target("ops"))));
        assertThat(readBack(new Stored(Map.of()))).isEqualTo(new Job(null, true, null, null, null));
    }

    @Test
    void patchesOneOptionAndKeepsTheOthers() {
        assertThat(catalog.patch(STORED, KEEP_LAST, "5")).isEqualTo("keep-daily=7,keep-last=5");
        assertThat(catalog.patch(STORED, KEEP_LAST, null)).isEqualTo("keep-daily=7");
        assertThat(catalog.patch(new Stored(Map.of("prune", "keep-last=3")), KEEP_LAST, null))
                .isNull();
    }

    @Test
    void knowsThePrivilegeOfEachKey() {
        assertThat(catalog.privilegesOf("prune", STORED)).containsExactly("Datastore.Allocate");
        assertThat(catalog.privilegesOf("target2", STORED)).containsExactly("Mapping.Use");
        assertThat(catalog.privilegesOf("nodes", STORED)).isEmpty();
    }

    @Test
    void anOptionTakesTheHotplugRuleOfItsDevice() {
        assertThat(Stream.of("enabled", "comment", "targets.target0.address")
                        .map(path -> catalog.settingAt(PropertyPath.parse(path))
                                .orElseThrow()
                                .hotplug()))
                .containsExactly(Pve.ALWAYS, Pve.NEVER, "mail");
    }

    @Test
    void twoCatalogsShareNothing() {
        Catalog<Group> groups = new Catalog<>(Group.class, Dialect.PLAIN);

        assertThat(groups.settingsOf("comment", STORED))
                .extracting(Setting::path)
                .containsExactly(PropertyPath.of("notes"));
        assertThat(catalog.settingsOf("comment", STORED))
                .extracting(Setting::path)
                .containsExactly(PropertyPath.of("comment"));
    }

    private Job readBack(Stored stored) {
        return new Props<>(Job.class, catalog.readBack(stored, Declared.NOTHING, Set.of()), Set.of()).value();
    }
}
