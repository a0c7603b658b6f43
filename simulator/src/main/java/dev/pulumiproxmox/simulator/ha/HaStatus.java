package dev.pulumiproxmox.simulator.ha;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** The answer of {@code /cluster/ha/status/current}. The first node is the master. */
public record HaStatus(Cluster cluster, String entryNode) {
    public List<Row> describe() {
        HaConfig ha = cluster.ha;
        boolean active = !ha.knownNodes.isEmpty();
        String master = active ? ha.knownNodes.get(0) : entryNode;
        var rows = new ArrayList<Row>();
        rows.add(row("quorum", "quorum", entryNode, "OK").with("quorate", true));
        if (active) {
            rows.add(daemon("master", "master", master, "active"));
        }
        if (!cluster.isPve8()) {
            rows.add(row(
                            "fencing",
                            "fencing",
                            master,
                            active ? "armed (CRM watchdog active)" : "standby (CRM watchdog standby)")
                    .with("armed-state", active ? "armed" : "standby"));
        }
        for (String node : ha.knownNodes) {
            String state = ha.activeNodes.contains(node) ? "active, watchdog active" : "idle, watchdog standby";
            rows.add(daemon("lrm:" + node, "lrm", node, cluster.isPve8() ? state.replaceFirst(",.*", "") : state));
        }
        var sids = new TreeSet<>(ha.resources.keySet());
        sids.addAll(ha.services.keySet());
        sids.forEach(sid -> rows.add(service(sid)));
        return rows;
    }

    private Row service(String sid) {
        Optional<Service> service = Optional.ofNullable(cluster.ha.services.get(sid));
        Optional<ClusterGuest> guest = new HaManager(cluster).guestOf(sid);
        String node = service.map(known -> known.node)
                .or(() -> guest.map(ClusterGuest::node))
                .orElse("---");
        String managerState = service.map(known -> known.state.label()).orElse("queued");
        boolean configured = cluster.ha.resources.containsKey(sid);
        String state = configured
                ? verboseState(
                        managerState,
                        cluster.ha.requested(sid),
                        guest.filter(ClusterGuest::isRunning).isPresent())
                : "deleting";
        Row row = row("service:" + sid, "service", node, "%s (%s, %s)".formatted(sid, node, state))
                .with("sid", sid)
                .with("crm_state", service.isPresent() ? managerState : null);
        if (configured) {
            row.with("max_restart", 1)
                    .with("max_relocate", 1)
                    .with("failback", cluster.isPve8() ? null : 1)
                    .withAll(cluster.ha.resource(sid))
                    .with("request_state", cluster.ha.requested(sid));
        }
        return row.with("state", state);
    }

    private static String verboseState(String current, String requested, boolean running) {
        if (requested.equals("ignored")) {
            return requested;
        }
        return switch (current + " " + requested) {
            case "stopped started" -> "starting";
            case "stopped disabled" -> "disabled";
            case "started started" -> running ? "started" : "starting";
            case "started stopped", "started disabled" -> running ? "stopping" : "starting";
            case "error disabled" -> "clearing error flag";
            default -> current;
        };
    }

    private Row daemon(String id, String type, String node, String state) {
        long now = cluster.timeline.seconds();
        return row(id, type, node, "%s (%s, %s)".formatted(node, state, Text.time(now)))
                .with("timestamp", now);
    }

    private static Row row(String id, String type, String node, String status) {
        return Row.of("id", id).with("type", type).with("node", node).with("status", status);
    }
}
