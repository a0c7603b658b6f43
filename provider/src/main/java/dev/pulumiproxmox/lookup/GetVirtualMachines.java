package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.pve.GuestKind;
import java.util.List;

/** The function {@code getVirtualMachines}. */
public record GetVirtualMachines(Connection connection)
        implements Lookup<GetVirtualMachines.Arguments, GetVirtualMachines.Result> {
    @Doc("Lists the VMs and templates that the token may audit and that pass every filter. Containers are left out.")
    @Example(
            """
            variables:
              templates:
                fn::invoke:
                  function: proxmox:getVirtualMachines
                  arguments: { name: debian-*, template: true }
            outputs:
              firstTemplate: ${templates.virtualMachines[0].name}
            """)
    public record Arguments(@Inline GuestFilter filter) {}

    @Doc("The VMs that were found.")
    public record Result(
            @Doc("The VMs, by VMID.") List<VirtualMachineSummary> virtualMachines,
            @Doc("A file for `pulumi import --file` that imports them all.") String importFile) {}

    @Override
    public String name() {
        return "getVirtualMachines";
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

        List<GuestSummary> found = GuestDirectory.open(connection, GuestKind.VM, arguments.filter(), call)
                .matching(arguments.filter());
        return new Result(
                found.stream().map(VirtualMachineSummary::new).toList(), ImportFile.of("VirtualMachine", "vm-", found));
    }
}
