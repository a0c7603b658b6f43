package dev.pulumiproxmox.simulator.backup;

import dev.pulumiproxmox.simulator.cluster.Cluster;
import dev.pulumiproxmox.simulator.cluster.ClusterGuest;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The scheduled backup jobs. They never run. */
public final class BackupJobs {
    public final Map<String, Row> all = new LinkedHashMap<>();

    /** Takes a guest out of every list. A job goes with the last guest that it names. */
    public void purge(int vmId) {
        all.values().removeIf(job -> {
            String key = job.containsKey("vmid") ? "vmid" : "exclude";
            var rest = new ArrayList<>(Text.list(job.text(key)));
            rest.removeIf(String.valueOf(vmId)::equals);
            job.compute(key, (name, old) -> rest.isEmpty() ? null : String.join(",", rest));
            return key.equals("vmid") && rest.isEmpty();
        });
    }

    /** The ids that a job selects, whether or not they exist. */
    public static List<Integer> included(Cluster cluster, Row job) {
        Stream<Integer> existing = cluster.vms.guests().stream().map(ClusterGuest::id);
        Stream<Integer> selected;
        if (job.containsKey("pool")) {
            selected = existing.filter(
                    id -> job.text("pool").equals(cluster.access.pools().of(id)));
        } else if (job.containsKey("vmid")) {
            selected = Text.list(job.text("vmid")).stream().map(Integer::valueOf);
        } else {
            selected = existing.filter(
                    id -> job.isOn("all") && !Text.list(job.text("exclude")).contains(id.toString()));
        }
        return selected.filter(id -> cluster.vms
                        .findGuest(id)
                        .map(guest -> job.getOrDefault("node", guest.node()).equals(guest.node()))
                        .orElse(true))
                .toList();
    }
}
