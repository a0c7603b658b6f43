package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.guest.args.GuestPatterns;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import org.jspecify.annotations.Nullable;

@Doc("Existing snippet files that take the place of the documents which Proxmox generates.")
public record Snippets(
        @Doc("The user-data, such as `local:snippets/user.yaml`.")
                @Matches(value = GuestPatterns.VOLUME, fix = "Give a volume id such as local:snippets/user.yaml")
                @Nullable
                String user,
        @Doc("The vendor-data, such as `local:snippets/vendor.yaml`.")
                @Matches(value = GuestPatterns.VOLUME, fix = "Give a volume id such as local:snippets/vendor.yaml")
                @Nullable
                String vendor,
        @Doc("The meta-data, such as `local:snippets/meta.yaml`.")
                @Matches(value = GuestPatterns.VOLUME, fix = "Give a volume id such as local:snippets/meta.yaml")
                @Nullable
                String meta,
        @Doc("The network configuration, such as `local:snippets/network.yaml`.")
                @Matches(value = GuestPatterns.VOLUME, fix = "Give a volume id such as local:snippets/network.yaml")
                @Nullable
                String network) {}
