package dev.pulumiproxmox;

import dev.pulumiproxmox.config.Connection;
import dev.pulumiproxmox.container.Container;
import dev.pulumiproxmox.gate.SameCluster;
import dev.pulumiproxmox.lookup.GetContainer;
import dev.pulumiproxmox.lookup.GetContainers;
import dev.pulumiproxmox.lookup.GetNodes;
import dev.pulumiproxmox.lookup.GetStorages;
import dev.pulumiproxmox.lookup.GetVersion;
import dev.pulumiproxmox.lookup.GetVirtualMachine;
import dev.pulumiproxmox.lookup.GetVirtualMachines;
import dev.pulumiproxmox.lookup.RenderCloudInit;
import dev.pulumiproxmox.objects.ObjectResource;
import dev.pulumiproxmox.objects.access.AccessResources;
import dev.pulumiproxmox.objects.backup.BackupJobApi;
import dev.pulumiproxmox.objects.firewall.FirewallResources;
import dev.pulumiproxmox.objects.ha.HaResources;
import dev.pulumiproxmox.objects.mapping.MappingResources;
import dev.pulumiproxmox.objects.network.NetworkResources;
import dev.pulumiproxmox.protocol.Definition;
import dev.pulumiproxmox.protocol.EngineLog;
import dev.pulumiproxmox.protocol.Lookup;
import dev.pulumiproxmox.protocol.Resource;
import dev.pulumiproxmox.protocol.rpc.ProviderService;
import dev.pulumiproxmox.protocol.schema.SchemaWriter;
import dev.pulumiproxmox.storage.CloudInitDisk;
import dev.pulumiproxmox.storage.Image;
import dev.pulumiproxmox.vm.VirtualMachine;
import dev.pulumiproxmox.vm.VmLocation;
import dev.pulumiproxmox.volume.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import pulumirpc.ResourceProviderGrpc;

/** Puts the provider together. */
public final class ProxmoxProvider {
    /** Raise it, and migrate older state, when the shape of any resource's state changes. */
    private static final int STATE_FORMAT = 2;

    private ProxmoxProvider() {}

    /** A provider for one run of the engine, without a process or a socket of its own. */
    public static ResourceProviderGrpc.ResourceProviderImplBase service(
            Map<String, String> environment, EngineLog log) {
        Definition definition = definition(environment);
        return new ProviderService(definition, () -> SchemaWriter.write(definition), log);
    }

    static Definition definition(Map<String, String> environment) {
        Connection connection = new Connection(environment);
        List<Resource<?, ?>> resources = new ArrayList<>();
        resources.add(new SameCluster<>(new VirtualMachine(connection), connection, new VmLocation(connection)));
        Container container = new Container(connection);
        resources.add(new SameCluster<>(container, connection, container));
        resources.add(new SameCluster<>(
                new Image(connection), connection, image -> image.file().nodes()));
        resources.add(new SameCluster<>(
                new CloudInitDisk(connection), connection, disk -> disk.file().nodes()));
        resources.add(new SameCluster<>(new Volume(connection), connection, volume -> List.of(volume.node())));
        resources.addAll(HaResources.all(connection));
        resources.add(ObjectResource.of(connection, new BackupJobApi()));
        resources.addAll(AccessResources.all(connection));
        resources.addAll(MappingResources.all(connection));
        resources.addAll(FirewallResources.all(connection));
        resources.addAll(NetworkResources.all(connection));
        List<Lookup<?, ?>> lookups = new ArrayList<>();
        lookups.add(new GetVirtualMachine(connection));
        lookups.add(new GetVirtualMachines(connection));
        lookups.add(new GetContainer(connection));
        lookups.add(new GetContainers(connection));
        lookups.add(new GetNodes(connection));
        lookups.add(new GetStorages(connection));
        lookups.add(new GetVersion(connection));
        lookups.add(new RenderCloudInit());
        PackageMetadata metadata = new PackageMetadata();
        return new Definition(
                "proxmox", metadata.version(), STATE_FORMAT, metadata.entries(), connection, resources, lookups);
    }
}
