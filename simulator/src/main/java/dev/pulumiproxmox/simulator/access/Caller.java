package dev.pulumiproxmox.simulator.access;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Text;
import org.jspecify.annotations.Nullable;

/** The user or token behind a request. Lists of privileges are separated by spaces. */
public record Caller(Access access, String id) {
    /** True for the root@pam login only, not for root's API tokens. */
    public boolean isRoot() {
        return id.equals(Accounts.ROOT);
    }

    public boolean has(String path, String privilege) {
        return access.holds(id, path, privilege);
    }

    public boolean hasAny(String path, String privileges) {
        return Text.list(privileges).stream().anyMatch(privilege -> has(path, privilege));
    }

    public void require(String path, String privileges) {
        Text.list(privileges).forEach(privilege -> requireAny(path, privilege));
    }

    public void requireAny(String path, String privileges) {
        if (!hasAny(path, privileges)) {
            throw ApiError.forbidden(path + ", " + privileges.replace(' ', '|'));
        }
    }

    /** One of the privileges on a VM, or on the pool that it is about to join. */
    public void requireOnVm(int vmId, @Nullable String pool, String privileges) {
        if (pool == null || !hasAny("/pool/" + pool, privileges)) {
            requireAny("/vms/" + vmId, privileges);
        }
    }

    public boolean mayAllocate(String vmId, @Nullable String pool) {
        return has("/vms/" + vmId, "VM.Allocate") || (pool != null && has("/pool/" + pool, "VM.Allocate"));
    }

    public void requireSpace(String storage) {
        require("/storage/" + storage, "Datastore.AllocateSpace");
    }

    public boolean maySeeStorage(String storage) {
        return hasAny("/storage/" + storage, "Datastore.Audit Datastore.AllocateSpace");
    }
}
