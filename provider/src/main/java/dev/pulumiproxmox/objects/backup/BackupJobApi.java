package dev.pulumiproxmox.objects.backup;

import dev.pulumiproxmox.objects.EndpointApi;
import dev.pulumiproxmox.objects.Intent;
import dev.pulumiproxmox.objects.NamedGuests;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectChange;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PropertyString;
import java.util.List;
import java.util.Map;

/** Backup jobs. No request here touches a stored backup. */
public final class BackupJobApi extends EndpointApi<BackupJobArgs> {
    static final PropertyPath VM_IDS = PropertyPath.of("vmIds");
    static final PropertyPath EXCLUDE = PropertyPath.of("exclude");

    private static final String RETENTION = "prune-backups";
    private static final String KEEP_ALL = "keep-all";

    public BackupJobApi() {
        super(BackupJobArgs.class);
    }

    @Override
    public void check(Props<BackupJobArgs> inputs, Problems problems) {
        JobChecks.check(inputs, problems);
    }

    @Override
    public ObjectConfig adjust(BackupJobArgs args, Intent intent, ObjectConfig target) {
        return withOneRetention(args, withDisplacedRetention(intent, withOneSelection(args, target)));
    }

    /** A job has one way to select its guests, so the declared way displaces the others. */
    private static ObjectConfig withOneSelection(BackupJobArgs args, ObjectConfig job) {
        if (args.vmIds() != null && job.has("vmid")) {
            return job.with("all", null).with("exclude", null).with("pool", null);
        } else if (args.pool() != null && job.has("pool")) {
            return job.with("all", null).with("exclude", null).with("vmid", null);
        } else if (Boolean.TRUE.equals(args.all()) || args.exclude() != null) {
            return job.with("all", "1").with("vmid", null).with("pool", null);
        }
        return job;
    }

    /** Brings back what the program's retention displaced, since the storage's own might prune those backups. */
    private static ObjectConfig withDisplacedRetention(Intent intent, ObjectConfig job) {
        Map<String, String> options = job.options(RETENTION);
        boolean losesLast = options.isEmpty()
                && !hasRetention(intent.declared())
                && intent.earlier().stream().anyMatch(BackupJobApi::hasRetention);
        if (!losesLast && !intent.drops(PropertyPath.of("retention", "keepAll"))) return job;
        intent.baseline().options(RETENTION).forEach(options::putIfAbsent);
        return options.equals(job.options(RETENTION))
                ? job
                : job.with(RETENTION, new PropertyString(null, options).toString());
    }

    private static boolean hasRetention(Value inputs) {
        Value retention = inputs.at(PropertyPath.of("retention"));
        return retention != null
                && (retention.hasUnknown() || !retention.children().isEmpty());
    }

    /** Proxmox refuses {@code keep-all} beside a count. */
    private static ObjectConfig withOneRetention(BackupJobArgs args, ObjectConfig job) {
        Map<String, String> options = job.options(RETENTION);
        if (!"1".equals(options.remove(KEEP_ALL)) || options.isEmpty()) return job;
        boolean keepsAll =
                args.retention() != null && Boolean.TRUE.equals(args.retention().keepAll());
        return job.with(RETENTION, keepsAll ? KEEP_ALL + "=1" : new PropertyString(null, options).toString());
    }

    @Override
    public void update(ObjectCall<BackupJobArgs> call, ObjectConfig live, ObjectConfig target) {
        ApiRequest request = withChanges(ApiRequest.put("update the " + call.name(), pathOf(call)), live, target);
        // Proxmox takes these two only in a request that names the storage.
        boolean needsStorage =
                List.of("protected", "notes-template").stream().anyMatch(request.parameters()::containsKey);
        call.send(needsStorage ? request.with("storage", JobPreflight.storageOf(target)) : request);
    }

    @Override
    public void preflight(ObjectCall<BackupJobArgs> call, ObjectChange change) {
        super.preflight(call, change);
        call.preflight().need("/", "Sys.Audit");
        if (!change.deletes()) new JobPreflight(call, change).run();
    }

    @Override
    public List<String> users(ObjectCall<BackupJobArgs> call) {
        return new NamedGuests(call, VM_IDS)
                .strangers(read(call).orElse(ObjectConfig.EMPTY).words("vmid"));
    }

    @Override
    public List<PropertyPath> guestProperties() {
        return List.of(VM_IDS, EXCLUDE);
    }

    @Override
    public List<String> listedGuests(ObjectCall<BackupJobArgs> call, PropertyPath property) {
        return call
                .cluster()
                .shared(
                        ApiRequest.get("list the backup jobs", collection(call)),
                        list -> list.valueStream().map(ObjectConfig::of).toList())
                .get(call.context())
                .stream()
                .filter(job -> call.id().equals(job.get("id")))
                .flatMap(job -> job.words(property.equals(VM_IDS) ? "vmid" : "exclude").stream())
                .toList();
    }
}
