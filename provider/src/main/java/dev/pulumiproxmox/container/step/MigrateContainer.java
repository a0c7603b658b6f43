package dev.pulumiproxmox.container.step;

import com.google.common.base.Joiner;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.guest.step.FreedVolumes;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.ApiRequest;
import java.util.Map;

/** Moves a stopped container to another node. {@code storages} says where the volumes go of each storage that the target lacks. */
public record MigrateContainer(String target, Map<String, String> storages) implements ContainerStep {
    @Override
    public LiveContainer run(LiveContainer container, ContainerApi api) {
        ApiRequest request = ApiRequest.post(
                        "migrate " + container.title() + " to node " + target, container.path("migrate"))
                .with("target", target)
                .with(
                        "target-storage",
                        storages.isEmpty()
                                ? null
                                : Joiner.on(',').withKeyValueSeparator(':').join(storages));
        api.requests().sendHeavy(container.node(), api.requests().clear(request, container, frees()));
        return api.requests().awaitMigration(container, target);
    }

    @Override
    public void needs(ContainerNeeds out) {
        out.privilege("VM.Migrate");
        storages.values().forEach(out::diskSpace);
    }

    @Override
    public FreedVolumes frees() {
        return new FreedVolumes(slot -> true, true, PropertyPath.of("node"), "migrated");
    }
}
