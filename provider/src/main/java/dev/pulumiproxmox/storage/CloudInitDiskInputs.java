package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.cloudinit.CloudInitContent;
import dev.pulumiproxmox.cloudinit.Seed;
import dev.pulumiproxmox.cloudinit.SeedContext;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Inline;
import dev.pulumiproxmox.protocol.model.Matches;
import org.jspecify.annotations.Nullable;

@Doc("A cloud-init seed, built as an ISO and uploaded through the API, for a VM to take as `cloudInit.fileId`. New "
        + "content is a new file: it is made first, the VM swaps it in as an update, and then the old one goes. For a "
        + "seed that serves one VM, `cloudInit` on the VM itself is shorter.")
@Example(
        """
        resources:
          seed:
            type: proxmox:CloudInitDisk
            properties:
              hostname: web-1
              userData: |
                #cloud-config
                packages: [nginx]
          web:
            type: proxmox:VirtualMachine
            properties:
              cloneFrom: { name: debian-12 }
              cloudInit: { fileId: "${seed.fileId}" }
        """)
public record CloudInitDiskInputs(
        @Doc("What the file's name starts with, and the default of `hostname`. Default: the resource's name.")
                @Matches(value = "[^\\p{Cntrl}]{1,255}", fix = "Use one line of at most 255 characters")
                @Nullable
                String name,
        @Inline CloudInitContent content,
        @Inline FilePlacement placement) {

    Seed seed(String urn) {
        return Seed.of(content, SeedContext.standalone(urn, nameFor(urn)));
    }

    String fileName(String urn, String owner, Seed seed) {
        return FileNames.cloudInitDisk(nameFor(urn), owner, seed.contentHash());
    }

    private String nameFor(String urn) {
        return name != null ? name : urn.substring(urn.lastIndexOf("::") + 2);
    }
}
