package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A source of random numbers for the guest.")
public record Rng(
        @Doc("The host device that feeds it; a new one reads `/dev/urandom`.")
                @Pve(value = ".source", initial = "/dev/urandom")
                @Matches(value = "/dev/(urandom|random|hwrng)", fix = "Use /dev/urandom, /dev/random or /dev/hwrng")
                @Nullable
                String source,
        @Doc("How many bytes the guest may take in each period; 0 for no limit.")
                @Pve(value = ".max_bytes", unset = "1024")
                @Range(min = 0)
                @Nullable
                Integer maxBytes,
        @Doc("That period, in milliseconds.") @Pve(value = ".period", unset = "1000") @Range(min = 0) @Nullable
                Integer periodMs) {}
