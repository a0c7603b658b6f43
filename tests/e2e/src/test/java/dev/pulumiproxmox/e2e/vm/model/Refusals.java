package dev.pulumiproxmox.e2e.vm.model;

import dev.pulumiproxmox.e2e.vm.model.Device.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The errors that the design has for one {@code up}, each as a regular expression. Any other is a fault. */
final class Refusals {
    final List<String> required = new ArrayList<>();
    private final List<String> allowed = new ArrayList<>();

    void must(boolean holds, String error) {
        if (holds) {
            required.add(error);
        }
        may(holds, error);
    }

    void may(boolean holds, String error) {
        if (holds) {
            allowed.add(error);
        }
    }

    boolean explain(String error) {
        return allowed.stream()
                .anyMatch(words -> Pattern.compile(words).matcher(error).find());
    }

    /** What no single property is wrong for. */
    void ofWhole(Oracle.Past past, Program program, Places expected, Set<String> unplugged) {
        must(
                !past.birth()
                        && !unplugged.isEmpty()
                        && past.before().isOn("protection")
                        && expected.isOn("protection"),
                "is protected");
        if (program.wants("bootOrder")) {
            expected.bootOrder().forEach(slot -> may(expected.get(slot).isEmpty(), "the VM has no " + slot));
        }
        List<String> macs = program.devices().stream()
                .filter(device -> program.has(device.path() + ".mac"))
                .map(device -> expected.get(device.slot() + ".macaddr"))
                .toList();
        may(Set.copyOf(macs).size() < macs.size() || program.ignores("networks"), "is the same address");
        must(!expected.get("usb0").isEmpty() && expected.get("usb0.host").isEmpty(), "nothing says which device");
        ofTemplate(past, program, expected);
        ofSeed(past, program, expected);
        if (!past.birth() && !expected.get("node").equals(past.before().get("node"))) {
            may(
                    past.before().devices().stream()
                            .filter(device -> device.kind() == Kind.CDROM && !program.wants(device.path() + ".fileId"))
                            .anyMatch(cdrom ->
                                    past.before().get(cdrom.slot() + ".file").startsWith("local:")),
                    "cannot reach");
            may(past.before().isOn("started"), "until the next start, which blocks");
        }
        // With the old value of an ignored path, a program may contradict itself.
        may(!program.ignored().isEmpty(), "is under disks too|is declared too|is taken by|under removeDevices too");
    }

    private void ofTemplate(Oracle.Past past, Program program, Places expected) {
        boolean started = program.at("started").asBoolean();
        boolean template = program.at("template").asBoolean();
        may(template && (started || program.ignores("started")), "never boots");
        must(
                past.before().isOn("template")
                        && ((started && program.wants("started")) || (program.has("template") && !template)),
                "is a template|never boots");
        may(
                expected.isOn("template") && (program.has("cloudInit") || program.ignores("cloudInit")),
                "a template takes only builtin");
        must(
                template
                        && !past.before().isOn("template")
                        && expected.devices().stream().anyMatch(device -> expected.get(device.slot() + ".data")
                                .equals(past.dataOf().apply(Lab.FOREIGN_VOLUME))),
                "does not belong to this VM");
    }

    private void ofSeed(Oracle.Past past, Program program, Places expected) {
        must(program.wants("cloudInit.networks.net0") && expected.get("net0").isEmpty(), "the VM has no net0");
        may(program.has("agent.enabled") && !program.at("agent.enabled").asBoolean(), "needs the agent's channel");
        may(program.has("cloudInit") && expected.get("ostype").startsWith("w"), "Windows|cloudbase-init");
        if (program.wants("cloudInit.slot")) {
            must(!expected.get(program.text("cloudInit.slot")).isEmpty(), "is taken by");
            may(past.before().isOn("started"), "cannot let go of");
        }
    }
}
