package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.pve.GuestKind;
import java.util.List;

/** The function {@code getContainers}. */
public record GetContainers(Connection connection) implements Lookup<GetContainers.Arguments, GetContainers.Result> {
    @Doc(
            "Lists the containers and templates that the token may audit and that pass every filter. Virtual machines are left out.")
    @Example(
            """
            variables:
              all:
                fn::invoke:
                  function: proxmox:getContainers
                  arguments: { template: false }
            outputs:
              importFile: ${all.importFile}
            """)
    public record Arguments(@Inline GuestFilter filter) {}

    @Doc("The containers that were found.")
    public record Result(
            @Doc("The containers, by VMID.") List<ContainerSummary> containers,
            @Doc("A file for `pulumi import --file` that imports them all.") String importFile) {}

    @Override
    public String name() {
        return "getContainers";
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

        List<GuestSummary> found = GuestDirectory.open(connection, GuestKind.CONTAINER, arguments.filter(), call)
                .matching(arguments.filter());
        return new Result(found.stream().map(ContainerSummary::new).toList(), ImportFile.of("Container", "ct-", found));
    }
}
