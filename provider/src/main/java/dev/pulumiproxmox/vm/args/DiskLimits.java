package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("Limits on the throughput of a disk. A limit for reads and writes together excludes the separate " + "ones.")
public record DiskLimits(
        @Doc("Limit for reads and writes together, in MB/s.")
                @Pve(value = ".mbps", unset = "0")
                @Range(min = 0)
                @Nullable
                Double mbps,
        @Doc("Limit for reads and writes together during a burst, in MB/s.")
                @Pve(value = ".mbps_max", unset = "0")
                @Range(min = 0)
                @Nullable
                Double mbpsBurst,
        @Doc("How long a burst of `mbpsBurst` may last.") @Pve(".bps_max_length") @Range(min = 1) @Nullable
                Integer mbpsBurstSeconds,
        @Doc("Limit for reads and writes together, in operations a second.")
                @Pve(value = ".iops", unset = "0")
                @Range(min = 0)
                @Nullable
                Integer iops,
        @Doc("Limit for reads and writes together during a burst, in operations a second.")
                @Pve(value = ".iops_max", unset = "0")
                @Range(min = 0)
                @Nullable
                Integer iopsBurst,
        @Doc("How long a burst of `iopsBurst` may last.") @Pve(".iops_max_length") @Range(min = 1) @Nullable
                Integer iopsBurstSeconds,
        @Doc("Limit for reads, in MB/s.") @Pve(value = ".mbps_rd", unset = "0") @Range(min = 0) @Nullable
                Double readMbps,
        @Doc("Limit for reads during a burst, in MB/s.")
                @Pve(value = ".mbps_rd_max", unset = "0")
                @Range(min = 0)
                @Nullable
                Double readMbpsBurst,
        @Doc("How long a burst of `readMbpsBurst` may last.") @Pve(".bps_rd_max_length") @Range(min = 1) @Nullable
                Integer readMbpsBurstSeconds,
        @Doc("Limit for reads, in operations a second.") @Pve(value = ".iops_rd", unset = "0") @Range(min = 0) @Nullable
                Integer readIops,
        @Doc("Limit for reads during a burst, in operations a second.")
                @Pve(value = ".iops_rd_max", unset = "0")
                @Range(min = 0)
                @Nullable
                Integer readIopsBurst,
        @Doc("How long a burst of `readIopsBurst` may last.") @Pve(".iops_rd_max_length") @Range(min = 1) @Nullable
                Integer readIopsBurstSeconds,
        @Doc("Limit for writes, in MB/s.") @Pve(value = ".mbps_wr", unset = "0") @Range(min = 0) @Nullable
                Double writeMbps,
        @Doc("Limit for writes during a burst, in MB/s.")
                @Pve(value = ".mbps_wr_max", unset = "0")
                @Range(min = 0)
                @Nullable
                Double writeMbpsBurst,
        @Doc("How long a burst of `writeMbpsBurst` may last.") @Pve(".bps_wr_max_length") @Range(min = 1) @Nullable
                Integer writeMbpsBurstSeconds,
        @Doc("Limit for writes, in operations a second.")
                @Pve(value = ".iops_wr", unset = "0")
                @Range(min = 0)
                @Nullable
                Integer writeIops,
        @Doc("Limit for writes during a burst, in operations a second.")
                @Pve(value = ".iops_wr_max", unset = "0")
                @Range(min = 0)
                @Nullable
                Integer writeIopsBurst,
        @Doc("How long a burst of `writeIopsBurst` may last.") @Pve(".iops_wr_max_length") @Range(min = 1) @Nullable
                Integer writeIopsBurstSeconds) {}
