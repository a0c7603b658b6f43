package dev.pulumiproxmox.objects.backup;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("During a backup, puts the blocks that a VM overwrites on a fast storage, from where they are backed up later.")
public record BackupFleecing(
        @Doc("Whether it is used. It needs `storage`.") @Pve("fleecing.enabled") @Nullable Boolean enabled,
        @Doc("The storage for the blocks, best a local one with thin provisioning.")
                @Pve("fleecing.storage")
                @Matches(value = VolumeId.STORAGE_NAME, fix = BackupJobArgs.STORAGE_FIX)
                @Nullable
                String storage) {}
