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
    void ofWhole(Oracle.Past past, Program program, FlatConfig expected, Set<String> unplugged) {
        must(
                !past.create()
                        && !unplugged.isEmpty()
                        && past.before().isOn("protection")
                        && expected.isOn("protection"),
                "is protected");
        if (program.wants("bootOrder")) {
            expected.bootOrder().forEach(slot -> may(expected.get(slot).isEmpty(), "the VM has no " + slot));
        }
        Program sent = program.asSent(past.last());
        List<String> macs = sent.devices().stream()
                .filter(device -> sent.has(device.path() + ".mac"))
                .map(device -> expected.get(device.slot() + ".macaddr"))
                .toList();
        may(Set.copyOf(macs).size() < macs.size(), "is the same address");
        must(!expected.get("usb0").isEmpty() && expected.get("usb0.host").isEmpty(), "nothing says which device");
        ofTemplate(past, program, sent, expected);
        ofSeed(past, program, expected);
        if (!past.create() && !expected.get("node").equals(past.before().get("node"))) {
            may(
                    past.before().devices().stream()
                            .filter(device -> device.kind() == Kind.CDROM && !program.wants(device.path() + ".fileId"))
                            .anyMatch(cdrom ->
                                    past.before().get(cdrom.slot() + ".file").startsWith("local:")),
                    "cannot reach");
            may(past.before().isOn("started"), "until the next start, which blocks");
        }
        ofSlots(sent);
    }

    /** With the old value of an ignored path, a program may give one slot two uses. */
    private void ofSlots(Program sent) {
        List<String> slots = sent.devices().stream().map(Device::slot).toList();
        String seed = sent.text("cloudInit.slot");
        slots.forEach(slot -> {
            must(sent.has("disks." + slot) && sent.has("cdroms." + slot), slot + " is under disks too");
            must(sent.removals().contains(slot), slot + " is declared too");
            must(slot.equals(seed), slot + " is taken by");
        });
        must(sent.removals().contains(seed), seed + " is (under removeDevices too|taken by)");
    }

    private void ofTemplate(Oracle.Past past, Program program, Program sent, FlatConfig expected) {
        boolean started = program.at("started").asBoolean();
        boolean template = program.at("template").asBoolean();
        // A refresh gives an ignored path the live value.
        may(
                template
                        && sent.has("started")
                        && (sent.at("started").asBoolean()
                                || (program.ignores("started") && past.before().isOn("started"))),
                "never boots");
        must(
                past.before().isOn("template")
                        && ((started && program.wants("started")) || (program.has("template") && !template)),
                "is a template|never boots");
        may(
                expected.isOn("template")
                        && sent.has("cloudInit")
                        && !sent.text("cloudInit.delivery").equals("builtin"),
                "a template takes only builtin");
        must(
                template
                        && !past.before().isOn("template")
                        && expected.devices().stream().anyMatch(device -> expected.get(device.slot() + ".data")
                                .equals(past.dataOf().apply(SequenceCluster.FOREIGN_VOLUME))),
                "does not belong to this VM");
    }

    private void ofSeed(Oracle.Past past, Program program, FlatConfig expected) {
        must(program.wants("cloudInit.networks.net0") && expected.get("net0").isEmpty(), "the VM has no net0");
        may(program.has("agent.enabled") && !program.at("agent.enabled").asBoolean(), "needs the agent's channel");
        may(program.has("cloudInit") && expected.get("ostype").startsWith("w"), "Windows|cloudbase-init");
        if (program.wants("cloudInit.slot")) {
            must(!expected.get(program.text("cloudInit.slot")).isEmpty(), "is taken by");
            may(past.before().isOn("started"), "cannot let go of");
        }
    }
}
