package dev.pulumiproxmox.objects.network;

import com.google.common.base.Splitter;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.Holders;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Linux bridges. */
final class BridgeApi extends InterfaceApi<BridgeArgs> {
    private static final PropertyPath VLANS = PropertyPath.of("vlans");

    BridgeApi() {
        super("bridge");
    }

    @Override
    public Class<BridgeArgs> type() {
        return BridgeArgs.class;
    }

    @Override
    public String kind() {
        return "bridge";
    }

    @Override
    public void check(Props<BridgeArgs> inputs, Problems problems) {
        super.check(inputs, problems);
        List<String> vlans = Objects.requireNonNullElse(inputs.value().vlans(), List.of());
        if (!vlans.isEmpty()
                && !Objects.equals(inputs.value().vlanAware(), true)
                && !inputs.isUnknown(PropertyPath.of("vlanAware"))) {
            problems.error(VLANS, "only a VLAN-aware bridge has them", "Set vlanAware: true");
        }
        for (int index = 0; index < vlans.size(); index++) {
            List<Integer> ends = Splitter.on('-')
                    .splitToStream(vlans.get(index))
                    .map(Integer::valueOf)
                    .toList();
            if (ends.stream().anyMatch(id -> id < 2 || id > 4094) || (ends.size() == 2 && ends.get(0) >= ends.get(1))) {
                problems.error(
                        VLANS.index(index),
                        "it is not an id from 2 to 4094, or a rising range of them",
                        "Give a value such as 30 or 10-20");
            }
        }
    }

    /** Proxmox deletes a bridge that guests use, which cuts them off. */
    @Override
    public List<String> users(ObjectCall<BridgeArgs> call) {
        Stream<String> guests = call
                .cluster()
                .holders()
                .onBridge(call.context(), InterfaceChange.nodeIn(call.id()), InterfaceChange.nameIn(call.id()))
                .stream()
                .map(Holders.Hold::describe);
        return Stream.concat(guests, super.users(call).stream()).toList();
    }
}
