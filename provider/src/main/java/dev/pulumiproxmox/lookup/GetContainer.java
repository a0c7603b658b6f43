package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.pve.GuestKind;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The function {@code getContainer}. */
public record GetContainer(Connection connection) implements Lookup<GetContainer.Arguments, GetContainer.Result> {
    @Doc("Finds one container or template, by its VMID or by filters. It fails unless exactly one matches.")
    @Example(
            """
        variables:
          cache:
            fn::invoke:
              function: proxmox:getContainer
              arguments: { name: cache }
        outputs:
          cacheNode: ${cache.node}
        """)
    public record Arguments(
            @Doc("Its VMID.") @Range(min = 100, max = 999_999_999) @Nullable Integer vmId,
            @Inline GuestFilter filter) {}

    @Doc("The container that was found.")
    public record Result(
            @Inline GuestSummary summary,
            @Doc("Its notes, if it has any.") @Nullable String description,
            @Doc("Its MAC addresses, by slot.") Map<String, String> macAddresses,
            @Doc("Its configuration in Proxmox's own keys and notation, without the environment variables.")
                    Map<String, String> config) {}

    @Override
    public String name() {
        return "getContainer";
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
    public void check(Props<Arguments> arguments, Problems problems) {
        FoundGuest.check(arguments, GuestKind.CONTAINER, problems);
    }

    @Override
    public Result invoke(Arguments arguments, Call call) {
        FoundGuest found = FoundGuest.in(
                GuestDirectory.open(connection, GuestKind.CONTAINER, arguments.filter(), call),
                arguments.vmId(),
                arguments.filter());
        Map<String, String> config = found.config();
        // The provider's own lines are no part of the notes.
        config.compute("description", (key, text) -> new ContainerConfig(config)
                .withLinesLifted(found.summary().vmId())
                .get(key));
        // They often hold secrets, and nothing here tells which.
        config.remove("env");
        return new Result(found.summary(), config.get("description"), found.macAddresses(), config);
    }
}
