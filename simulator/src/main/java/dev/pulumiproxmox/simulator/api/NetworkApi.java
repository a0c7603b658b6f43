package dev.pulumiproxmox.simulator.api;

import static dev.pulumiproxmox.simulator.schema.Field.formatted;
import static dev.pulumiproxmox.simulator.schema.Field.integer;
import static dev.pulumiproxmox.simulator.schema.Field.oneOf;
import static dev.pulumiproxmox.simulator.schema.Field.text;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Cidr;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import dev.pulumiproxmox.simulator.http.Replies;
import dev.pulumiproxmox.simulator.network.HostInterface;
import dev.pulumiproxmox.simulator.network.NodeNetwork;
import dev.pulumiproxmox.simulator.schema.Field;
import dev.pulumiproxmox.simulator.schema.Formats;
import dev.pulumiproxmox.simulator.schema.Schema;
import java.util.List;
import java.util.stream.Stream;

/** The network interfaces of a node. */
final class NetworkApi {
    private static final String ALL = Router.NODE + "/network";
    private static final String ONE = ALL + "/{iface}";
    private static final String TYPES = "bridge bond eth alias vlan fabric OVSBridge OVSBond OVSPort OVSIntPort vnet";

    private NetworkApi() {}

    static void register(Router router) {
        router.on("GET", ALL)
                .takes(Schema.of("type", oneOf(TYPES + " any_bridge any_local_bridge include_sdn")))
                .returns(NetworkApi::list);
        router.on("GET", ONE)
                .needs(Router.NODE, "Sys.Audit")
                .returns(call -> row(call, network(call).get(name(call))));
        write(router, "POST", ALL)
                .takes(settings().with("iface", Formats.INTERFACE.required()))
                .runs(call -> network(call).create(name(call), call.params()));
        write(router, "PUT", ONE)
                .takes(settings().with("delete", Formats.CONFIG_IDS))
                .runs(call -> network(call).update(name(call), call.params()));
        write(router, "DELETE", ONE).runs(call -> network(call).delete(name(call)));
        write(router, "DELETE", ALL).runs(call -> network(call).revert());
        write(router, "PUT", ALL).takes(new Schema().flags("regenerate-frr")).returns(call -> call.fork(
                        "srvreload", "networking", task -> {
                            network(call).apply();
                            task.simulateWork();
                            if (call.cluster().settings.reloadsNetwork) {
                                network(call).reload();
                            }
                        })
                .upid()
                .toString());
    }

    private static Route write(Router router, String method, String path) {
        return router.on(method, path).needs(Router.NODE, "Sys.Modify");
    }

    private static Schema settings() {
        return Schema.of("type", oneOf(TYPES + " unknown").required())
                .with("comments comments6", text())
                .flags("autostart bridge_vlan_aware")
                .with("bridge_vids", formatted(list -> Text.list(list).forEach(NetworkApi::checkVlanRange)))
                .with("bridge_ports slaves ovs_ports ovs_bonds", Formats.INTERFACES)
                .with("ovs_bridge bond-primary vlan-raw-device", Formats.INTERFACE)
                .with("ovs_tag vlan-id", integer().min(1).max(4094))
                .with("ovs_options", text().maxLength(1024))
                .with(
                        "bond_mode",
                        oneOf(
                                "balance-rr active-backup balance-xor broadcast 802.3ad balance-tlb balance-alb balance-slb lacp-balance-slb lacp-balance-tcp"))
                .with("bond_xmit_hash_policy", oneOf("layer2 layer2+3 layer3+4"))
                .with("mtu", integer().min(1280).max(65_520))
                .with("cidr", cidr(4))
                .with("cidr6", cidr(6))
                .with("gateway", Formats.IPV4)
                .with("gateway6", Formats.IPV6)
                .with("address", Formats.IPV4.requiring("netmask"))
                .with("address6", Formats.IPV6.requiring("netmask6"))
                .with("netmask", Formats.IPV4.requiring("address"))
                .with("netmask6", integer().min(0).max(128).requiring("address6"));
    }

    private static Field cidr(int version) {
        return formatted(value -> ApiError.failIf(
                !value.contains("/")
                        || Cidr.parse(value)
                                .filter(cidr -> cidr.version() == version && cidr.prefix() > 7 && cidr.hasValidPrefix())
                                .isEmpty(),
                "value does not look like a valid IPv" + version + " CIDR network"));
    }

    private static void checkVlanRange(String range) {
        ApiError.failIf(!range.matches("\\d{1,9}(-\\d{1,9})?"), "invalid VLAN configuration '" + range + "'");
        List<Integer> ends =
                Text.split(range, '-').stream().map(Integer::valueOf).toList();
        ends.forEach(tag -> ApiError.failIf(tag < 2 || tag > 4094, "invalid VLAN tag '" + tag + "'"));
        ApiError.failIf(
                ends.size() == 2 && ends.get(0) >= ends.get(1),
                "VLAN range must go from lower to higher tag '" + range + "'");
    }

    private static Replies.Envelope list(Call call) {
        String type = call.find("type").orElse("include_sdn").replaceFirst("any_(local_)?", "");
        List<Row> rows = network(call).interfaces().stream()
                .filter(each -> type.equals("include_sdn") || each.is(type))
                .filter(each -> !each.is("bridge") || maySee(call, each.name))
                .map(each -> row(call, each).with("iface", each.name))
                .toList();
        String changes = network(call).changes();
        return new Replies.Envelope(Row.of("data", rows).with("changes", changes.isEmpty() ? null : changes));
    }

    /** A privilege on one of the bridge's VLANs is enough to see the bridge. */
    private static boolean maySee(Call call, String bridge) {
        String path = "/sdn/zones/localnetwork/" + bridge;
        return Stream.concat(
                        Stream.of(path),
                        call.cluster().access.acl().paths().stream().filter(other -> other.startsWith(path + "/")))
                .anyMatch(other -> call.caller().hasAny(other, "SDN.Audit SDN.Use"));
    }

    private static Row row(Call call, HostInterface each) {
        return each.row(network(call).isActive(each.name));
    }

    private static String name(Call call) {
        return call.checked("iface", Formats.INTERFACE);
    }

    private static NodeNetwork network(Call call) {
        return call.cluster().nodes.network(call.node());
    }
}
