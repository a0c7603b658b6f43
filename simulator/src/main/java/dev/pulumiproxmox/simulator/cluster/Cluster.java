package dev.pulumiproxmox.simulator.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.access.Access;
import dev.pulumiproxmox.simulator.backup.BackupJobs;
import dev.pulumiproxmox.simulator.core.Digests;
import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.fault.Faults;
import dev.pulumiproxmox.simulator.firewall.Firewalls;
import dev.pulumiproxmox.simulator.guest.Hypervisor;
import dev.pulumiproxmox.simulator.guest.MadeUpGuests;
import dev.pulumiproxmox.simulator.ha.HaConfig;
import dev.pulumiproxmox.simulator.storage.Appliances;
import dev.pulumiproxmox.simulator.storage.Storages;
import dev.pulumiproxmox.simulator.task.Tasks;
import dev.pulumiproxmox.simulator.vm.FileLocks;
import dev.pulumiproxmox.simulator.vm.Vms;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** All state of a simulated cluster. Touch it only under the lock of its {@link #timeline}. */
public final class Cluster {
    public static final String NAME = "lab";

    public final Settings settings;
    public final Timeline timeline;
    public final Hypervisor hypervisor;

    /** Containers are always made up, also where VMs boot in QEMU. */
    public final MadeUpGuests madeUpGuests;

    public final Nodes nodes;
    public final Access access;
    public final Storages storages;
    public final Tasks tasks;
    public final FileLocks locks;
    public final Appliances appliances = new Appliances();
    public final Faults faults = new Faults();
    public final Firewalls firewalls = new Firewalls();
    public final Vms vms = new Vms();
    public final ResourceStatistics statistics = new ResourceStatistics();
    public final DatacenterOptions options = new DatacenterOptions();
    public final Mappings mappings = new Mappings();
    public final HaConfig ha = new HaConfig();
    public final BackupJobs backupJobs = new BackupJobs();

    /** How many disk copies are under way, by storage id, or by {@code ID@NODE} for a local storage. */
    public final Map<String, Integer> copiesByStorage = new HashMap<>();

    /** The SHA-256 fingerprint of {@code pve-root-ca.pem}, which is made when a cluster is installed. */
    public String caFingerprint = newCaFingerprint();

    public Cluster(Settings settings, Timeline timeline, Hypervisor hypervisor, MadeUpGuests madeUpGuests)
            throws IOException {
        this.settings = settings;
        this.timeline = timeline;
        this.hypervisor = hypervisor;
        this.madeUpGuests = madeUpGuests;
        this.nodes = new Nodes(settings.nodes);
        this.access = new Access(settings.release, timeline);
        this.storages = new Storages(settings.storages.values(), timeline, hypervisor);
        this.tasks = new Tasks(timeline, faults, settings.taskTime);
        this.locks = new FileLocks(timeline);
    }

    public static String newCaFingerprint() {
        return Digests.fingerprint(UUID.randomUUID().toString().getBytes(UTF_8));
    }

    public boolean isPve8() {
        return settings.release == Release.PVE_8;
    }
}
