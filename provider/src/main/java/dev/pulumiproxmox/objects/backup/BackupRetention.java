package dev.pulumiproxmox.objects.backup;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("How many backups of each guest are kept. Each count starts where the one before it ends.")
public record BackupRetention(
        @Doc("Keeps every backup. It excludes the counts.")
                @Pve(value = "prune-backups.keep-all", unset = "0")
                @Nullable
                Boolean keepAll,
        @Doc("The last backups.") @Pve(value = "prune-backups.keep-last", unset = "0") @Range(min = 0) @Nullable
                Integer keepLast,
        @Doc("The last backup of this many hours.")
                @Pve(value = "prune-backups.keep-hourly", unset = "0")
                @Range(min = 0)
                @Nullable
                Integer keepHourly,
        @Doc("The last backup of this many days.")
                @Pve(value = "prune-backups.keep-daily", unset = "0")
                @Range(min = 0)
                @Nullable
                Integer keepDaily,
        @Doc("The last backup of this many weeks.")
                @Pve(value = "prune-backups.keep-weekly", unset = "0")
                @Range(min = 0)
                @Nullable
                Integer keepWeekly,
        @Doc("The last backup of this many months.")
                @Pve(value = "prune-backups.keep-monthly", unset = "0")
                @Range(min = 0)
                @Nullable
                Integer keepMonthly,
        @Doc("The last backup of this many years.")
                @Pve(value = "prune-backups.keep-yearly", unset = "0")
                @Range(min = 0)
                @Nullable
                Integer keepYearly) {}
