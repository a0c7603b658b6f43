package dev.pulumiproxmox.objects.network;

import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Spellings;
import org.jspecify.annotations.Nullable;

/** VLAN interfaces. */
final class VlanApi extends InterfaceApi<VlanArgs> {
    static final String KIND = "VLAN interface";

    VlanApi() {
        super("vlan");
    }

    @Override
    public Class<VlanArgs> type() {
        return VlanArgs.class;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void check(Props<VlanArgs> inputs, Problems problems) {
        super.check(inputs, problems);
        String name = inputs.value().name();
        if (name == null) return;
        ObjectConfig implied = NodeInterface.impliedBy(name);
        if (!implied.values()
                .getOrDefault(NodeInterface.TAG, "1")
                .matches("[1-9]\\d{0,2}|[1-3]\\d{3}|40([0-8]\\d|9[0-4])")) {
            problems.error(PropertyPath.of("name"), "the number in it is not a VLAN id", "Use one from 1 to 4094");
        }
        checkAgainstName(inputs, "parent", implied.get(NodeInterface.PARENT), problems);
        checkAgainstName(inputs, "vlanId", implied.get(NodeInterface.TAG), problems);
    }

    private static void checkAgainstName(
            Props<VlanArgs> inputs, String property, @Nullable String implied, Problems problems) {
        PropertyPath path = PropertyPath.of(property);
        Value declared = inputs.at(path);
        if (declared == null && implied == null) {
            problems.error(
                    path, "it is required, since the name does not imply it", "Add it, or use a name such as eno1.30");
        } else if (declared != null
                && implied != null
                && !declared.hasUnknown()
                && !Spellings.plain(declared).equals(implied)) {
            problems.error(path, "the name implies " + implied, "Remove it, or choose another name");
        }
    }
}
