package dev.pulumiproxmox.vm.preflight;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.config.PlannedMappings;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Spelling;
import dev.pulumiproxmox.pve.MappingType;
import dev.pulumiproxmox.vm.config.VmConfig;
import dev.pulumiproxmox.vm.step.Migrate;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Proxmox stores the name of any mapping, and looks for it on the node only when the VM starts or migrates. */
record MappedDevices(Preflight preflight, PlannedVm planned) {
    void check() {
        if (!planned.startsQemu() && !planned.plan().has(Migrate.class)) return;
        VmConfig config = planned.plan().result();
        for (String key : config.keys()) {
            MappingType.ofKey(key).ifPresent(type -> type.nameIn(Objects.requireNonNull(config.get(key)))
                    .filter(name -> preflight
                            .permissions()
                            .hasAny(type.aclPath(name), "Mapping.Use", "Mapping.Audit", "Mapping.Modify"))
                    .ifPresent(name -> check(planned.pathOf(key, "mapping"), type, name)));
        }
    }

    private void check(PropertyPath path, MappingType type, String name) {
        Map<String, Set<String>> existing =
                type.nodesByName(preflight.cluster()).get(preflight.context());
        if (!existing.containsKey(name) && !preflight.willMake(new ObjectName(type.noun(), name))) {
            preflight
                    .problems()
                    .error(
                            path,
                            "the cluster has no " + type.noun() + " \"" + name + "\"",
                            Spelling.suggest(
                                    name,
                                    existing.keySet(),
                                    "Declare a " + type.resource() + ", and refer to its name"));
            return;
        }
        Set<String> nodes = PlannedMappings.of(preflight.memory())
                .nodesOf(type, name)
                .orElse(existing.getOrDefault(name, Set.of()));
        if (!nodes.isEmpty() && !nodes.contains(planned.node())) {
            preflight
                    .problems()
                    .error(
                            path,
                            "the %s %s has no entry for node %s".formatted(type.noun(), name, planned.node()),
                            "Add one to the " + type.resource() + ", or choose another node");
        }
    }
}
