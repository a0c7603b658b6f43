package dev.pulumiproxmox.lookup;

import dev.pulumiproxmox.cloudinit.CloudInitContent;
import dev.pulumiproxmox.cloudinit.ContentCheck;
import dev.pulumiproxmox.cloudinit.Documents;
import dev.pulumiproxmox.cloudinit.Seed;
import dev.pulumiproxmox.cloudinit.SeedContext;
import dev.pulumiproxmox.cloudinit.SeedFormat;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The documents of a seed as text. It never connects to a cluster. */
public final class RenderCloudInit implements Lookup<RenderCloudInit.Arguments, RenderCloudInit.Result> {

    @Doc("Checks and renders cloud-init content without a cluster or credentials: for KubeVirt or Harvester, or to see"
            + " what a guest would get. With no VM to name it, the default instance id, and so the password's salt,"
            + " follows from `hostname`. With a `password`, or if any argument is secret, every result is secret. So call"
            + " the form that returns an output: Java's plain form refuses a `password`, and the other SDKs have none.")
    @Example(
            """
            variables:
              seed:
                fn::invoke:
                  function: proxmox:renderCloudInit
                  arguments:
                    hostname: web-1
                    user: debian
                    packages: [nginx]
            outputs:
              userData: ${seed.userData}
            """)
    public record Arguments(@Inline CloudInitContent content) {}

    @Doc("The documents, exactly as they would stand on a seed.")
    public record Result(
            @Doc("The layout that the documents are written for.") SeedFormat format,
            @Doc("The instance id in `metaData`.") String instanceId,
            @Doc("The given `userData`, the typed properties as a cloud-config, or a MIME message with both.")
                    String userData,
            @Doc("The instance id and the host name, and for Windows the login.") String metaData,
            @Doc("The network configuration; absent if the content has none.") @Nullable String networkData,
            @Doc("The vendor data; absent if the content has none.") @Nullable String vendorData) {}

    @Override
    public String name() {
        return "renderCloudInit";
    }

    @Override
    public Class<Arguments> argumentType() {
        return Arguments.class;
    }

    @Override
    public Class<Result> resultType() {
        return Result.class;
    }

    @Override
    public void check(Props<Arguments> arguments, Problems problems) {
        ContentCheck.checkStandalone(arguments.value().content(), PropertyPath.ROOT, arguments::isUnknown, problems);
    }

    @Override
    public Result invoke(Arguments arguments, Call call) {
        CloudInitContent content = arguments.content();
        String identity = "rendered:"
                + Objects.requireNonNullElse(content.hostname(), "").strip().toLowerCase(Locale.ROOT);
        Seed seed = Seed.of(content, SeedContext.standalone(identity, ""));
        Documents documents = seed.documents();
        return new Result(
                seed.format(),
                seed.instanceId(),
                documents.userData(),
                documents.metaData(),
                documents.networkData(),
                documents.vendorData());
    }
}
