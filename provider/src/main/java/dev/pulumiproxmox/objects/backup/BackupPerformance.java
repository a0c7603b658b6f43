package dev.pulumiproxmox.objects.backup;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("Limits on the work that a backup does at once.")
public record BackupPerformance(
        @Doc("The number of I/O workers for a VM; by default 16.")
                @Pve("performance.max-workers")
                @Range(min = 1, max = 256)
                @Nullable
                Integer maxWorkers,
        @Doc("How many files of a container are held in memory, in a backup to Proxmox Backup Server.")
                @Pve("performance.pbs-entries-max")
                @Range(min = 1)
                @Nullable
                Integer pbsEntriesMax) {}
