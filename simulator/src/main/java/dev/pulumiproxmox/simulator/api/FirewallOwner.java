package dev.pulumiproxmox.simulator.api;

import dev.pulumiproxmox.simulator.firewall.FirewallFile;
import dev.pulumiproxmox.simulator.firewall.Firewalls;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What has a firewall: its paths, its privileges and its file. Nothing checks that a guest exists, or where. */
enum FirewallOwner {
    CLUSTER("cluster", "/cluster", "/", "Sys.Audit", "Sys.Modify"),
    NODE("host", Router.NODE, Router.NODE, "Sys.Audit", "Sys.Modify"),
    VM("vm", Router.VM, "/vms/{vmid}", "VM.Audit", "VM.Config.Network"),
    CONTAINER("ct", Router.NODE + "/lxc/{vmid}", "/vms/{vmid}", "VM.Audit", "VM.Config.Network");

    /** Proxmox's {@code rule_env}. */
    final String kind;

    private final String prefix;
    private final String aclPath;
    private final String toRead;
    private final String toWrite;

    FirewallOwner(String kind, String prefix, String aclPath, String toRead, String toWrite) {
        this.kind = kind;
        this.prefix = prefix;
        this.aclPath = aclPath;
        this.toRead = toRead;
        this.toWrite = toWrite;
    }

    Route on(Router router, String method, String path) {
        Route route =
                router.on(method, prefix + "/firewall" + path).needs(aclPath, method.equals("GET") ? toRead : toWrite);
        // Of a guest's firewall, only the options are passed on to the node in the path.
        return this == NODE || path.equals("/options") ? route : route.onAnyNode();
    }

    FirewallFile read(Call call) {
        return call.cluster().firewalls.read(file(call));
    }

    /** The handler of a route that edits the file. */
    Consumer<Call> editing(BiConsumer<Call, FirewallFile> edit) {
        return call -> call.cluster().firewalls.edit(file(call), file -> edit.accept(call, file));
    }

    private String file(Call call) {
        return switch (this) {
            case CLUSTER -> Firewalls.CLUSTER;
            case NODE -> Firewalls.ofNode(call.node());
            case VM, CONTAINER -> Firewalls.ofGuest(call.vmId());
        };
    }
}
