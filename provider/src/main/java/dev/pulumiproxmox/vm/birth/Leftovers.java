package dev.pulumiproxmox.vm.birth;

import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.vm.apply.VmReader;
import dev.pulumiproxmox.vm.config.LiveVm;
import dev.pulumiproxmox.vm.config.Marker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the VM that a run which died has left under construction. */
final class Leftovers {
    private @Nullable Map<String, List<Integer>> idsByName;

    /** Only VMs of the right name are read, since no list shows descriptions. */
    Optional<LiveVm> find(VmReader reader, Marker marker, String name, @Nullable Integer vmId) {
        List<Integer> candidates = survey(reader).getOrDefault(name, List.of());
        return (vmId == null
                        ? candidates.stream()
                        : Stream.of(vmId).filter(reader.cluster().vms().get(reader.watch())::containsKey))
                .flatMap(id -> reader.find(id).stream())
                .filter(vm -> marker.isOn(vm.config()))
                .findFirst();
    }

    /** Taken once, before this run makes any VM. A clone shows neither name nor marker until its first disk is copied. */
    private synchronized Map<String, List<Integer>> survey(VmReader reader) {
        if (idsByName == null) {
            Cluster cluster = reader.cluster();
            List<String> nodes = new ArrayList<>();
            for (Listed.Node node : cluster.nodes().get(reader.watch()).values()) {
                try {
                    if (node.online()) {
                        cluster.api().awaitOwnTasks(reader.watch(), node.name(), "qmclone", "qmcreate", "qmigrate");
                        nodes.add(node.name());
                    }
                } catch (PveException.Unreachable down) {
                    reader.watch().progress("node " + node.name() + " does not answer");
                }
            }
            Map<Integer, String> names = new TreeMap<>();
            // For a node that is down, the names that it last reported must do.
            cluster.vms().fresh(reader.watch()).values().stream()
                    .filter(vm -> !nodes.contains(vm.node()))
                    .forEach(vm -> names.put(vm.id(), Objects.requireNonNullElse(vm.name(), "")));
            nodes.forEach(node ->
                    cluster.vmsOn(node).fresh(reader.watch()).values().forEach(vm -> names.put(vm.id(), vm.name())));
            idsByName = names.keySet().stream().collect(Collectors.groupingBy(names::get));
        }
        return idsByName;
    }
}
