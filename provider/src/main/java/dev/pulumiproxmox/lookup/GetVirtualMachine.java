package dev.pulumiproxmox.lookup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Spelling;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PropertyString;
import dev.pulumiproxmox.vm.config.VmConfig;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The function {@code getVirtualMachine}. */
public record GetVirtualMachine(Connection connection)
        implements Lookup<GetVirtualMachine.Arguments, GetVirtualMachine.Result> {
    private static final Pattern MAC = Pattern.compile("(?:\\p{XDigit}{2}:){5}\\p{XDigit}{2}");
    private static final int NAMED_MATCHES = 10;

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
            @Doc("Its VMID.") @Range(min = 100, max = 999_999_999) @Nullable Integer vmId, @Inline VmFilter filter) {}

    @Doc("The VM that was found.")
    public record Result(
            @Inline VirtualMachineSummary summary,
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
        VmFilter filter = arguments.filter();
        VmDirectory directory = VmDirectory.open(connection, filter, call);
        List<VirtualMachineSummary> candidates = directory.candidates(filter, arguments.vmId());
        List<VirtualMachineSummary> found =
                candidates.stream().filter(filter::matches).toList();
        if (found.isEmpty()) throw noMatch(arguments, candidates, directory);
        if (found.size() > 1) throw ambiguous(found);
        VirtualMachineSummary vm = found.get(0);
        JsonNode json = directory
                .cluster()
                .api()
                .get(
                        directory.context(),
                        ApiRequest.get("read VM " + vm.vmId(), ApiPath.vm(vm.node(), vm.vmId(), "config")));
        Map<String, String> config = new TreeMap<>();
        Map<String, String> macs = new TreeMap<>();
        json.forEachEntry((key, value) -> {
            if (!key.equals("cipassword") && !key.equals("digest")) config.put(key, value.asText());
            Matcher mac = MAC.matcher(value.asText());
            if (key.matches("net\\d+") && mac.find()) macs.put(key, mac.group().toUpperCase(Locale.ROOT));
        });
        // A VM that this run has created keeps its marker until the run ends.
        config.compute(
                "description",
                (key, text) -> new VmConfig(config).withMarkerLifted().get(key));
        String uuid = PropertyString.parse(config.getOrDefault("smbios1", ""), null)
                .get("uuid")
                .orElse(null);
        return new Result(vm, config.get("description"), uuid, macs, config);
    }

    @Override
    public void check(Props<Arguments> arguments, Problems problems) {
        if (arguments.tree().fields().isEmpty()) {
            problems.error(
                    PropertyPath.of("vmId"), "nothing says which VM to find", "Give vmId, name or another filter");
        }
    }

    private static UserError noMatch(
            Arguments arguments, List<VirtualMachineSummary> candidates, VmDirectory directory) {
        Integer vmId = arguments.vmId();
        String name = arguments.filter().name();
        String unseen = "Check the filters, and that the token has VM.Audit on the VM";
        if (vmId != null) {
            return directory.cluster().isIdFree(directory.context(), vmId)
                    ? new UserError(PropertyPath.of("vmId"), "there is no VM " + vmId, "Check the id")
                    : new UserError(PropertyPath.of("vmId"), vmId + " is in use, but not by a VM that matches", unseen);
        }
        List<String> names =
                candidates.stream().map(VirtualMachineSummary::name).toList();
        if (name == null || names.stream().anyMatch(name::equalsIgnoreCase)) {
            return new UserError(PropertyPath.ROOT, "No VM passes all the filters", unseen);
        }
        return new UserError(
                PropertyPath.of("name"), "no VM matches \"" + name + "\"", Spelling.suggest(name, names, unseen));
    }

    private static UserError ambiguous(List<VirtualMachineSummary> found) {
        String some = found.stream()
                .limit(NAMED_MATCHES)
                .map(vm -> vm.vmId() + " (" + vm.name() + " on " + vm.node() + ")")
                .collect(Collectors.joining(", ", "", found.size() > NAMED_MATCHES ? " and more" : ""));
        return new UserError(
                PropertyPath.ROOT, found.size() + " VMs match: " + some, "Give vmId, or narrow the filters");
    }
}
