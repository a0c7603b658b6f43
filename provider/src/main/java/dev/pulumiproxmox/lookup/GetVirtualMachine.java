package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.PropertyString;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The function {@code getVirtualMachine}. */
public record GetVirtualMachine(Connection connection)
        implements Lookup<GetVirtualMachine.Arguments, GetVirtualMachine.Result> {
    @Doc("Finds one VM or template, by its VMID or by filters. It fails unless exactly one matches.")
    @Example(
            """
            variables:
              debian:
                fn::invoke:
                  function: proxmox:getVirtualMachine
                  arguments: { name: debian-12, template: true }
            outputs:
              templateId: ${debian.vmId}
            """)
    public record Arguments(
            @Doc("Its VMID.") @Range(min = 100, max = 999_999_999) @Nullable Integer vmId,
            @Inline GuestFilter filter) {}

    @Doc("The VM that was found.")
    public record Result(
            @Inline GuestSummary summary,
            @Doc("Its notes, if it has any.") @Nullable String description,
            @Doc("Its SMBIOS UUID, if it has one.") @Nullable String uuid,
            @Doc("Its MAC addresses, by slot.") Map<String, String> macAddresses,
            @Doc("Its whole configuration in Proxmox's own keys and notation, less the cloud-init password.")
                    Map<String, String> config) {}

    @Override
    public String name() {
        return "getVirtualMachine";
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
        FoundGuest found = FoundGuest.in(
                GuestDirectory.open(connection, GuestKind.VM, arguments.filter(), call),
                arguments.vmId(),
                arguments.filter());
        Map<String, String> config = found.config();
        // A VM that this run has created keeps its marker until the run ends.
        config.compute(
                "description",
                (key, text) -> new VmConfig(config).withMarkerLifted().get(key));
        String uuid = PropertyString.parse(config.getOrDefault("smbios1", ""), null)
                .get("uuid")
                .orElse(null);
        return new Result(found.summary(), config.get("description"), uuid, found.macAddresses(), config);
    }

    @Override
    public void check(Props<Arguments> arguments, Problems problems) {
        FoundGuest.check(arguments, GuestKind.VM, problems);
    }
}
