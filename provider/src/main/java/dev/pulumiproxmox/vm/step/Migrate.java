package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.guest.step.FreedVolumes;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Moves the VM to another node. {@code storages} says where the volumes go of each storage that the target lacks. */
public record Migrate(String target, Map<String, String> storages) implements Step {
    private static final PropertyPath NODE = PropertyPath.of("node");

    public Migrate {
        storages = Collections.unmodifiableMap(new TreeMap<>(storages));
    }

    @Override
    public LiveVm run(LiveVm vm, VmApi api) {
        String mapping = storages.entrySet().stream()
                .map(entry -> entry.getKey() + ":" + entry.getValue())
                .collect(Collectors.joining(","));
        ApiRequest request = ApiRequest.post("migrate VM " + vm.id() + " to node " + target, vm.path("migrate"))
                .with("target", target)
                .with("targetstorage", mapping.isEmpty() ? null : mapping)
                .with(vm.running() ? Map.of("online", true, "with-local-disks", true) : Map.of());
        api.requests().sendHeavy(vm.node(), api.requests().clear(request, vm, frees()));
        return api.requests().awaitMigration(vm, target);
    }

    @Override
    public void needs(StepNeeds out) {
        out.privilege("VM.Migrate");
        storages.values().forEach(out::diskSpace);
    }

    @Override
    public FreedVolumes frees() {
        return new FreedVolumes(slot -> true, true, NODE, "migrated");
    }

    @Override
    public void makesUnknown(UnknownOutputs out) {
        out.property(NODE);
        out.allVolumes();
    }

    @Override
    public boolean needsReplan() {
        return true;
    }
}
