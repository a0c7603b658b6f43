package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import java.util.List;

/** The function {@code getNodes}. */
public record GetNodes(Connection connection) implements Lookup<GetNodes.Arguments, GetNodes.Result> {
    @Doc("The nodes of the cluster.")
    @Example(
            """
            variables:
              cluster:
                fn::invoke:
                  function: proxmox:getNodes
            outputs:
              firstNode: ${cluster.nodes[0].name}
            """)
    public record Arguments() {}

    @Doc("The nodes of the cluster.")
    public record Result(@Doc("Every node, by name.") List<NodeSummary> nodes) {}

    @Doc("A node. Its figures are 0 while it is offline, and for a token without Sys.Audit on it.")
    public record NodeSummary(
            @Doc("Its name.") String name,
            @Doc("Whether it is up and in the cluster.") boolean online,
            @Doc("How many CPU threads it has.") int cpus,
            @Doc("Its memory, in MiB.") int memoryMb,
            @Doc("How much of its memory is not in use, in MiB.") int freeMemoryMb) {}

    @Override
    public String name() {
        return "getNodes";
    }

    @Override
    public Class<Arguments> argumentType() {
        return Arguments.class;
    }

    @Override
    public Class<Result> resultType() {
        return Result.class;
    }

    @Override
    public Result invoke(Arguments arguments, Call call) {
        return new Result(connection.cluster().nodes().fresh(connection.context(call)).values().stream()
                .map(node ->
                        new NodeSummary(node.name(), node.online(), node.cpus(), (int) (node.memoryTotal() >> 20), (int)
                                ((node.memoryTotal() - node.memoryUsed()) >> 20)))
                .toList());
    }
}
