package dev.pulumiproxmox.simulator.ha;

import dev.pulumiproxmox.simulator.access.Accounts;
import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.cluster.GuestKind;
import dev.pulumiproxmox.simulator.ha.Service.State;
import dev.pulumiproxmox.simulator.task.Task;
import java.util.function.Consumer;

/** One cycle for one resource: it takes the result of the last task, and starts the next, which root owns. */
record ServiceCycle(Cluster cluster, String sid, Service service, ClusterGuest guest) {
    void run() {
        Task last = service.task;
        if (last != null && last.isRunning()) {
            return;
        }
        service.task = null;
        service.node = guest.node();
        if (last != null) {
            takeResult(last.failed());
        }
        String requested = cluster.ha.requested(sid);
        if (service.state == State.ERROR && !requested.equals("disabled")) {
            return;
        }
        if (service.state == State.STARTED && service.stopCommand != null && requested.equals("started")) {
            cluster.ha.resource(sid).with("state", "stopped");
            keepStopped(service.stopCommand);
        } else if (service.moveCommand != null && !service.moveCommand.equals(guest.node())) {
            move(service.moveCommand);
        } else if (requested.equals("started")) {
            keepStarted();
        } else {
            keepStopped(HaManager.DEFAULT_TIMEOUT);
        }
    }

    private void takeResult(boolean failed) {
        switch (service.state) {
            case MIGRATE, RELOCATE -> service.change(State.STARTED);
            case REQUEST_STOP -> service.change(failed ? State.ERROR : State.STOPPED);
            case STARTED -> takeStartResult(failed && !guest.isRunning());
            default -> {}
        }
    }

    private void takeStartResult(boolean failed) {
        if (!failed) {
            service.failedStarts = 0;
            service.failedNodes.clear();
        } else if (++service.failedStarts > limit("max_restart")) {
            service.failedStarts = 0;
            service.failedNodes.add(guest.node());
            if (service.failedNodes.size() > limit("max_relocate")) {
                service.change(State.ERROR);
            }
        }
    }

    private long limit(String key) {
        return Long.parseLong(cluster.ha.resource(sid).getOrDefault(key, 1).toString());
    }

    private void keepStarted() {
        service.change(State.STARTED);
        cluster.ha.activeNodes.add(guest.node());
        String node = new Placement(cluster, sid).choose(service);
        if (!node.equals(guest.node())) {
            move(node);
        } else if (!guest.isRunning()) {
            fork("start", task -> guest.start(cluster, task));
        }
    }

    private void keepStopped(long timeout) {
        service.failedNodes.clear();
        service.change(guest.isRunning() ? State.REQUEST_STOP : State.STOPPED);
        if (guest.isRunning() && timeout > 0) {
            fork("shutdown", task -> guest.shutDown(cluster, task, timeout));
        } else if (guest.isRunning()) {
            fork("stop", task -> guest.stop(cluster, task));
        }
    }

    private void move(String target) {
        service.change(guest.kind() == GuestKind.VM ? State.MIGRATE : State.RELOCATE);
        service.target = target;
        cluster.ha.activeNodes.add(target);
        fork("migrate", task -> guest.migrate(cluster, task, target));
    }

    private void fork(String verb, Consumer<Task> body) {
        service.task = cluster.tasks.fork(guest.node(), guest.kind().task(verb), guest.id(), Accounts.ROOT, body);
    }
}
