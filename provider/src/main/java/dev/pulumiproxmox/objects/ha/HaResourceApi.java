package dev.pulumiproxmox.objects.ha;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.config.RequestedPower;
import dev.pulumiproxmox.config.RunMemory;
import dev.pulumiproxmox.objects.EndpointApi;
import dev.pulumiproxmox.objects.NamedGuests;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.Part;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.pve.ApiRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Proxmox takes a bare id for a guest of either kind. */
final class HaResourceApi extends EndpointApi<HaResourceArgs> {
    private static final PropertyPath VM_ID = PropertyPath.of("vmId");

    private final RunMemory memory;

    HaResourceApi(RunMemory memory) {
        super(HaResourceArgs.class);
        this.memory = memory;
    }

    @Override
    public List<Part> parts() {
        return List.of(new StatePart());
    }

    @Override
    public Map<String, String> parseId(String id) {
        return super.parseId(id.replaceFirst("(?i)^(vm|ct):", ""));
    }

    @Override
    public void check(Props<HaResourceArgs> inputs, Problems problems) {
        RequestedPower.of(memory)
                .ofHaResource(inputs.value().vmId(), inputs.value().state());
    }

    /** The digest is that of all HA resources, which the manager rewrites too. A write sends only the keys that change. */
    @Override
    public Optional<ObjectConfig> read(ObjectCall<HaResourceArgs> call) {
        return super.read(call).map(live -> live.with("digest", null));
    }

    @Override
    public String lock(HaResourceArgs args) {
        return kind() + " " + args.vmId();
    }

    @Override
    public void create(ObjectCall<HaResourceArgs> call, ObjectConfig target) {
        new NamedGuests(call, VM_ID).requireCreated();
        super.create(call, prepareState(call, target));
    }

    @Override
    public void update(ObjectCall<HaResourceArgs> call, ObjectConfig live, ObjectConfig target) {
        super.update(
                call,
                live,
                new ObjectChange(live, target).changes(StatePart.KEY) ? prepareState(call, target) : target);
    }

    /** Without a declared state, HA must neither start nor stop the guest. */
    private static ObjectConfig prepareState(ObjectCall<HaResourceArgs> call, ObjectConfig target) {
        HaGuest guest = new HaGuest(call);
        if (stops(target)) guest.shutDown();
        if (target.has(StatePart.KEY)) return target;
        boolean runs = "started".equals(call.args().state()) || guest.isRunning();
        return target.with(StatePart.KEY, runs ? "started" : "stopped");
    }

    @Override
    public void finish(ObjectCall<HaResourceArgs> call) {
        if (declaresPower(call))
            new HaGuest(call).await("started".equals(call.args().state()));
    }

    private static boolean declaresPower(ObjectCall<HaResourceArgs> call) {
        String state = call.args().state();
        return state != null
                && !state.equals("ignored")
                && call.intent().ignored().stream().noneMatch(path -> path.covers(StatePart.PATH));
    }

    private static boolean stops(ObjectConfig target) {
        return StatePart.in(target).matches("stopped|disabled");
    }

    /** By default Proxmox would edit the rules that name the guest, and delete those that name no other. */
    @Override
    public void delete(ObjectCall<HaResourceArgs> call, ObjectConfig live) {
        boolean keepsRules = call.cluster().version().get(call.context()).canKeepHaRules();
        if (keepsRules
                && HaRuleApi.rules(call).get(call.context()).stream()
                        .anyMatch(rule -> rule.words(RuleMembers.KEY).contains(call.id()))) {
            memory.leaveInHaRules(Integer.parseInt(call.id()));
        }
        call.remove(
                ApiRequest.delete("delete the " + call.name(), pathOf(call)).with("purge", keepsRules ? false : null));
    }

    @Override
    public void preflight(ObjectCall<HaResourceArgs> call, ObjectChange change) {
        super.preflight(call, change);
        Preflight preflight = call.preflight();
        preflight.need("/", "Sys.Audit");
        if (change.deletes()) return;
        if (change.creates() || change.changes(StatePart.KEY) || declaresPower(call)) {
            preflight.need("/vms/" + call.id(), "VM.Audit");
            if (stops(change.to())) preflight.need("/vms/" + call.id(), "VM.PowerMgmt");
        }
        preflightUnnamed(call);
        if (change.creates()) {
            new NamedGuests(call, VM_ID).missing().forEach(id -> preflight
                    .problems()
                    .error(
                            VM_ID,
                            "the cluster has no guest " + id,
                            "If the program declares it, refer to its vmId output"));
        } else if (!change.from().equals(change.to())
                && !StatePart.in(change.to()).equals("disabled")
                && preflight.permissions().maySeeVm(Integer.parseInt(call.id()))
                && new HaGuest(call).isInError()) {
            preflight
                    .problems()
                    .error(
                            StatePart.PATH,
                            "HA holds guest " + call.id() + " in its error state, and takes no other change",
                            "Fix the cause, and set this to disabled for one run");
        }
    }

    @Override
    public void preflightUnnamed(ObjectCall<HaResourceArgs> call) {
        Preflight preflight = call.preflight();
        preflight.need("/", "Sys.Audit", "Sys.Console");
        if (Boolean.FALSE.equals(call.args().failback())
                && preflight.cluster().version().get(preflight.context()).major() < 9) {
            preflight
                    .problems()
                    .error(
                            PropertyPath.of("failback"),
                            "Proxmox 8 has this only for a whole group",
                            "Remove it until the cluster runs Proxmox 9");
        }
    }

    @Override
    public List<PropertyPath> guestProperties() {
        return List.of(VM_ID);
    }

    @Override
    public List<String> listedGuests(ObjectCall<HaResourceArgs> call, PropertyPath property) {
        return List.copyOf(HaMember.all(call.cluster()).get(call.context()).keySet());
    }
}
