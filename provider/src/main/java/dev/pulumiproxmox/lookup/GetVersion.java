package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.pve.Listed;

/** The function {@code getVersion}. */
public record GetVersion(Connection connection) implements Lookup<GetVersion.Arguments, GetVersion.Result> {
    @Doc("The version of Proxmox VE on the node that answers.")
    @Example(
            """
            variables:
              server:
                fn::invoke:
                  function: proxmox:getVersion
            outputs:
              version: ${server.version}
            """)
    public record Arguments() {}

    @Doc("A version of Proxmox VE.")
    public record Result(
            @Doc("The whole version, such as `9.2.11`.") String version,
            @Doc("Its first two parts, such as `9.2`.") String release,
            @Doc("The source revision that it was built from.") String repoId) {}

    @Override
    public String name() {
        return "getVersion";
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
        Listed.Version version = connection.cluster().version().get(connection.context(call));
        return new Result(version.version(), version.release(), version.repoId());
    }
}
