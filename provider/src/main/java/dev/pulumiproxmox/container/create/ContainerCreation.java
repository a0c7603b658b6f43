package dev.pulumiproxmox.container.create;

import dev.pulumiproxmox.cloudinit.SshKeys;
import dev.pulumiproxmox.container.apply.ContainerOperation;
import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.check.ContainerLogin;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.IdentityLine;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.guest.config.GuestConfig;
import dev.pulumiproxmox.guest.create.GuestCreation;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.FairLimiter;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The request that creates or clones a container. */
final class ContainerCreation extends GuestCreation<LiveContainer> {
    /** How long a source may stay locked with no task that we can see. */
    private static final int LOCK_ATTEMPTS = 60;

    /** Proxmox locks a container while it clones it, so the clones of one source take turns. */
    private record Turns(Map<Integer, FairLimiter> bySource) {}

    private final ContainerCreatePlan createPlan;
    private final long nonce = new SecureRandom().nextLong();

    ContainerCreation(ContainerOperation operation, ContainerCreatePlan createPlan) {
        super(operation, createPlan);
        this.createPlan = createPlan;
    }

    @Override
    protected ApiRequest createRequest(int id) {
        ContainerArgs args = createPlan.desired().args();
        ContainerConfig result = createPlan.plan().result();
        List<String> keys = SshKeys.normalize(args.sshKeys());
        // A volume that exists is mounted later, since Proxmox would unpack the template into it. Protection would
        // forbid that.
        // Tags wait, because a token whose rights come from a pool may not give them to a container that is not in it
        // yet.
        ContainerConfig initial = result.only(key -> !Set.of("tags", "protection", GuestConfig.POOL)
                        .contains(key)
                && result.drive(key).filter(mount -> !mount.isAllocation()).isEmpty()
                // Sending a default would need its privilege.
                && !(ContainerCreatePlan.DEFAULTS.has(key) && result.hasSame(key, ContainerCreatePlan.DEFAULTS)));
        return ApiRequest.post("create container " + id, ApiPath.node(createPlan.createdOn(), "lxc"))
                .with(initial.values())
                .with("unprivileged", result.isUnprivileged())
                .with("ostemplate", args.fileId())
                .with("password", args.password() == null ? null : ContainerLogin.password(args.password()))
                .with("ssh-public-keys", keys.isEmpty() ? null : String.join("\n", keys) + "\n");
    }

    @Override
    protected ApiRequest completeClone(ApiRequest request) {
        return request.with("storage", createPlan.route().storage());
    }

    @Override
    protected LiveContainer expected(int id) {
        return LiveContainer.stopped(
                id, createPlan.createdOn(), ContainerConfig.EMPTY.with(IdentityLine.KEY, IdentityLine.of(id, nonce)));
    }

    @Override
    protected ContainerConfig describing(int id) {
        return createPlan.plan().result().with(IdentityLine.KEY, IdentityLine.of(id, nonce));
    }

    @Override
    protected void send(int id) {
        LiveContainer source = createPlan.source();
        if (source == null) {
            super.send(id);
            return;
        }
        String turn = "a turn to clone " + source.title();
        operation
                .memory()
                .shared(Turns.class, () -> new Turns(new ConcurrentHashMap<>()))
                .bySource()
                .computeIfAbsent(source.id(), first -> new FairLimiter(1))
                .take(
                        operation.context(),
                        turn,
                        () -> operation.context().progress("waiting for " + turn),
                        () -> cloneOnceUnlocked(source, id));
    }

    /** Another run may be cloning the source too. */
    private int cloneOnceUnlocked(LiveContainer source, int id) {
        Retry retry = Retry.upTo(LOCK_ATTEMPTS, Backoff.POLLING, operation.context());
        while (true) {
            try {
                super.send(id);
                return id;
            } catch (PveException.Refused refused) {
                if (!refused.says("CT is locked") || retry.isLast()) throw refused;
                operation.awaitTasks(source);
                retry.pause("the lock of " + source.title());
            }
        }
    }
}
