package dev.pulumiproxmox.objects.mapping;

import dev.pulumiproxmox.objects.Endpoint;
import dev.pulumiproxmox.objects.Entries;
import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc(
        "One name for a directory on each node, which VMs can mount through virtiofs. The directories must exist, and are never deleted.")
@Example(
        """
        resources:
          media:
            type: proxmox:DirectoryMapping
            properties:
              name: media
              directories:
                - { node: pve1, path: /srv/media }
          player:
            type: proxmox:VirtualMachine
            properties:
              cloneFrom: { name: debian-12 }
              virtiofsShares:
                virtiofs0:
                  mapping: ${media.name}
        """)
@Endpoint(
        kind = "directory mapping",
        path = "/cluster/mapping/dir",
        id = "id",
        privilege = "Mapping.Modify",
        aclPath = "/mapping/dir/{id}")
record DirectoryMappingArgs(
        @Doc("Its id, by which VMs refer to it. A new name replaces the mapping.")
                @Id
                @Required
                @Matches(value = MappingPatterns.NAME, fix = MappingPatterns.NAME_FIX)
                @Nullable
                String name,
        @Doc("A note about it.")
                @Pve(value = "description", as = Meaning.Trimmed.class)
                @Marked
                @Matches(value = MappingPatterns.LINE, fix = MappingPatterns.LINE_FIX)
                @Nullable
                String description,
        @Doc("The directories, one for each node. Those that others add for other nodes stay.")
                @Entries(MappingApi.MAP)
                @Required
                @Nullable
                List<MappedDirectory> directories) {}
