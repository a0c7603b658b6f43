package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.Cluster;
import dev.pulumiproxmox.pve.Listed;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The function {@code getStorages}. */
public record GetStorages(Connection connection) implements Lookup<GetStorages.Arguments, GetStorages.Result> {
    @Doc("The storages that the token may see, once for each online node that has them.")
    @Example(
            """
            variables:
              forDisks:
                fn::invoke:
                  function: proxmox:getStorages
                  arguments: { node: pve1, contentType: images }
            outputs:
              storage: ${forDisks.storages[0].name}
            """)
    public record Arguments(
            @Doc("Only the storages of this node.")
                    @Matches(value = "\\S+", fix = "Use a node's short name, such as pve1")
                    @Nullable
                    String node,
            @Doc("Only those that take this content: `images` for VM disks, `iso`, `import`, `snippets`, `backup`, "
                            + "`rootdir` or `vztmpl`.")
                    @Matches(
                            value = "(?i)images|iso|import|snippets|backup|rootdir|vztmpl",
                            fix = "Use images, iso, import, snippets, backup, rootdir or vztmpl")
                    @Nullable
                    String contentType) {}

    @Doc("The storages that were found.")
    public record Result(@Doc("The storages, by node and then by name.") List<StorageSummary> storages) {}

    @Doc("A storage, as one node sees it.")
    public record StorageSummary(
            @Doc("Its id.") String name,
            @Doc("The node that reported it.") String node,
            @Doc("Its kind, such as `dir`, `lvmthin` or `zfspool`.") String type,
            @Doc("The content that it takes, sorted.") List<String> contentTypes,
            @Doc("Whether every node sees the same data.") boolean shared,
            @Doc("Whether the node can use it now.") boolean active,
            @Doc("Its capacity, in whole GiB.") int sizeGb,
            @Doc("Its free space, in whole GiB.") int freeGb) {}

    @Override
    public String name() {
        return "getStorages";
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
        Cluster cluster = connection.cluster();
        CallContext context = connection.context(call);
        String only = arguments.node();
        String content = arguments.contentType();
        if (only != null) {
            var checks = new Preflight(cluster, context, connection.memory());
            checks.node(PropertyPath.of("node"), only);
            checks.report(call);
        }
        return new Result(cluster.nodes().get(context).values().stream()
                .filter(node -> only == null ? node.online() : node.name().equals(only))
                .flatMap(node -> cluster.storages(node.name()).fresh(context).values().stream())
                .filter(storage -> content == null || storage.takes(content.toLowerCase(Locale.ROOT)))
                .map(GetStorages::summary)
                .toList());
    }

    private static StorageSummary summary(Listed.Storage storage) {
        return new StorageSummary(
                storage.name(),
                storage.node(),
                storage.type(),
                storage.content().stream().sorted().toList(),
                storage.shared(),
                storage.active(),
                (int) (storage.totalBytes() >> 30),
                (int) (storage.freeBytes() >> 30));
    }
}
