package dev.pulumiproxmox.objects.access;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Secret;
import org.jspecify.annotations.Nullable;

/** The outputs of an API token. */
record ApiTokenOutputs(
        @Inline ApiTokenArgs args,
        @Doc("Its id, as `user@realm!name`: what an `Acl` takes as `token`.") String tokenId,
        @Doc("The whole token, as `user@realm!name=secret`. An imported token has none.") @Secret @Nullable
                String value) {}
