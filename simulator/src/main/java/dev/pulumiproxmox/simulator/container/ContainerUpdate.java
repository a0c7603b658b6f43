package dev.pulumiproxmox.simulator.container;

import static java.util.Objects.requireNonNull;

import dev.pulumiproxmox.simulator.access.Caller;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.schema.ContainerKeys;
import dev.pulumiproxmox.simulator.task.TaskContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** A change of a container's configuration, which is made within the request. */
public record ContainerUpdate(Cluster cluster, Caller caller, String node, int id) {
    public void run(Map<String, String> params) {
        var settings = new TreeMap<>(params);
        String digest = settings.remove("digest");
        ApiError.failIf(settings.isEmpty(), "no options specified");
        List<String> deletes = Text.list(settings.remove("delete"));
        List<String> reverts = Text.list(settings.remove("revert"));
        cluster.locks.hold(TaskContext.REQUEST, GuestKind.CONTAINER, id, () -> {
            Container container = cluster.vms.loadContainer(node, id);
            container.checkLock();
            container.checkDigest(digest, Container.MODIFIED);
            var privileges = new ContainerPrivileges(cluster, caller, id, null, container.isUnprivileged());
            Stream.concat(deletes.stream(), reverts.stream())
                    .forEach(key -> privileges.check(key, container.config, Optional.empty()));
            checkKeys(settings.keySet(), deletes, reverts);
            settings.forEach((key, value) -> privileges.check(key, container.config, Optional.of(value)));
            change(container, settings, deletes, reverts);
            new ContainerNetwork(cluster, node).checkStartable(container);
        });
    }

    /** After a failure the file is as it was last written, but volumes stay allocated or freed. */
    private void change(Container container, Map<String, String> settings, List<String> deletes, List<String> reverts) {
        var written = new AtomicReference<>(container.save());
        Runnable write = () -> {
            container.normalize();
            written.set(container.save());
        };
        try {
            var changes = new PendingSettings(cluster, container);
            Map<String, String> errors = changes.apply(changes.stage(settings, deletes, reverts)::contains, write);
            if (!errors.isEmpty()) {
                throw ApiError.badParameters(errors);
            }
            write.run();
        } catch (ApiError e) {
            container.restore(requireNonNull(written.get()));
            throw e;
        }
    }

    private static void checkKeys(Set<String> set, List<String> deletes, List<String> reverts) {
        for (String key : reverts) {
            refuseIf(!ContainerKeys.exists(key), "revert", "unknown option '%s'", key);
            refuseIf(set.contains(key), "revert", "you can't use '-%s' and '-revert %s' at the same time", key);
        }
        for (String key : deletes) {
            refuseIf(!ContainerKeys.exists(key), "delete", "unknown option '%s'", key);
            refuseIf(set.contains(key), "delete", "you can't use '-%s' and -delete %s' at the same time", key);
            refuseIf(
                    reverts.contains(key),
                    "delete",
                    "you can't use '-delete %s' and '-revert %s' at the same time",
                    key);
        }
    }

    private static void refuseIf(boolean refused, String parameter, String problem, String key) {
        if (refused) {
            throw ApiError.badParameter(parameter, problem.replace("%s", key));
        }
    }
}
