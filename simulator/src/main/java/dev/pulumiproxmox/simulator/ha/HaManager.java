package dev.pulumiproxmox.simulator.ha;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.ha.Service.State;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Takes requests for HA resources, and acts on them in its next cycle. It runs only while it has something to do. */
public record HaManager(Cluster cluster) {
    public static final long DEFAULT_TIMEOUT = 60;

    /** Writes the state at once, and adds the resource if it is missing. */
    public void request(int vmId, String state) {
        String sid = acceptCommand(vmId, "set %s --state " + state);
        cluster.ha.resources.computeIfAbsent(sid, missing -> new Row()).with("state", state);
        wake();
    }

    /** HA always cuts the guest off when the timeout, in seconds, has passed. */
    public void stop(int vmId, long timeout) {
        queue(acceptCommand(vmId, "crm-command stop %s " + timeout), service -> service.stopCommand = timeout);
    }

    /** A negative rule makes the manager drop the request. Resources in a positive rule move too. */
    public void migrate(int vmId, String target) {
        String sid = acceptCommand(vmId, "migrate %s " + target);
        var placement = new Placement(cluster, sid);
        queue(sid, service -> {
            if (placement.blockers(target).isEmpty() && cluster.nodes.isUp(target)) {
                service.moveCommand = target;
                placement.companions().forEach(other -> find(other)
                        .ifPresent(companion -> companion.moveCommand = target));
            }
        });
    }

    /** Puts a resource in the error state, as a stop that fails does. */
    public void fail(int vmId) {
        ClusterGuest guest = cluster.vms.findGuest(vmId).orElseThrow();
        cluster.ha.services.put(cluster.ha.sid(vmId).orElseThrow(), new Service(State.ERROR, guest.node()));
    }

    public void setRunning(boolean running) {
        cluster.ha.daemonsRun = running;
        wake();
    }

    /** Schedules a cycle, unless one is due. */
    public void wake() {
        if (cluster.ha.daemonsRun && !cluster.ha.cycleIsDue) {
            cluster.ha.cycleIsDue = true;
            cluster.timeline.later(cluster.settings.haDelay, this::cycle);
        }
    }

    /** The guest of a resource, if it exists and is of that kind. */
    public Optional<ClusterGuest> guestOf(String sid) {
        return Optional.of(sid)
                .filter(text -> text.matches("\\w+:\\d{1,9}"))
                .flatMap(text -> cluster.vms.findGuest(Integer.parseInt(text.substring(text.indexOf(':') + 1))))
                .filter(guest -> sidOf(guest).equals(sid));
    }

    public static String sidOf(ClusterGuest guest) {
        return guest.kind().haType() + ":" + guest.id();
    }

    private void cycle() {
        HaConfig ha = cluster.ha;
        // Starting a task gives up the lock, so a request may come in meanwhile and needs a cycle of its own.
        ha.cycleIsDue = false;
        if (!ha.daemonsRun || (ha.resources.isEmpty() && ha.knownNodes.isEmpty() && ha.groups.isEmpty())) {
            return;
        }
        ha.knownNodes = cluster.nodes.names();
        if (!cluster.isPve8() && !ha.groups.isEmpty()) {
            ha.migrateGroups();
        }
        ha.services.keySet().removeIf(sid -> ha.requested(sid).equals("ignored"));
        ha.resources.keySet().forEach(this::addService);
        ha.commands.forEach(Runnable::run);
        ha.commands.clear();
        for (String sid : List.copyOf(ha.services.keySet())) {
            find(sid).ifPresent(service -> guestOf(sid)
                    .filter(guest -> cluster.nodes.isUp(guest.node()) && ha.manages(guest.id()))
                    .ifPresent(guest -> new ServiceCycle(cluster, sid, service, guest).run()));
        }
        if (ha.services.values().stream().anyMatch(service -> service.task != null)) {
            wake();
        }
    }

    private void addService(String sid) {
        String requested = cluster.ha.requested(sid);
        if (!requested.equals("ignored")) {
            State first = requested.equals("started") ? State.STARTED : State.STOPPED;
            guestOf(sid).ifPresent(guest -> cluster.ha.services.putIfAbsent(sid, new Service(first, guest.node())));
        }
    }

    /** A guest's task runs {@code ha-manager}, and reports only its exit code. */
    private String acceptCommand(int vmId, String arguments) {
        String sid = sidOf(cluster.vms.findGuest(vmId).orElseThrow(() -> ApiError.failure("no such guest " + vmId)));
        ApiError.failIf(
                cluster.ha.isInError(sid),
                "command 'ha-manager " + arguments.replace("%s", sid) + "' failed: exit code 255");
        return sid;
    }

    private void queue(String sid, Consumer<Service> command) {
        cluster.ha.commands.add(() -> find(sid).ifPresent(command));
        wake();
    }

    private Optional<Service> find(String sid) {
        return Optional.ofNullable(cluster.ha.services.get(sid));
    }
}
