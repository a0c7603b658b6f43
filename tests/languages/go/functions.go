package main

import (
	"example.com/pulumi-proxmox/sdk/go/proxmox"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

// callFunctions calls every function, in each form that it has.
func callFunctions(ctx *pulumi.Context) {
	ctx.Export("plain", pulumi.ToMap(map[string]any{
		"getVirtualMachine": must(proxmox.LookupVirtualMachine(ctx, &proxmox.LookupVirtualMachineArgs{
			Name: pulumi.StringRef("debian-12"),
		})).VmId,
		"getVirtualMachines": must(proxmox.GetVirtualMachines(ctx, &proxmox.GetVirtualMachinesArgs{
			Name: pulumi.StringRef("debian-*"),
		})).VirtualMachines[0].VmId,
		"getNodes": must(proxmox.GetNodes(ctx)).Nodes[0].Name,
		"getStorages": must(proxmox.GetStorages(ctx, &proxmox.GetStoragesArgs{
			Node:        pulumi.StringRef("pve1"),
			ContentType: pulumi.StringRef("iso"),
		})).Storages[0].Name,
		"getVersion": must(proxmox.GetVersion(ctx)).Version,
	}))

	first := pulumi.Int(0)
	seed := proxmox.RenderCloudInitOutput(ctx, proxmox.RenderCloudInitOutputArgs{
		Format:   proxmox.SeedFormatNocloud,
		User:     pulumi.String("ops"),
		Password: pulumi.String("a-literal-secret"),
	})
	ctx.Export("userData", seed.UserData())
	ctx.Export("output", pulumi.Map{
		"getVirtualMachine": proxmox.LookupVirtualMachineOutput(ctx, proxmox.LookupVirtualMachineOutputArgs{
			Name: pulumi.String("debian-12"),
		}).VmId(),
		"getVirtualMachines": proxmox.GetVirtualMachinesOutput(ctx, proxmox.GetVirtualMachinesOutputArgs{
			Name: pulumi.String("debian-*"),
		}).VirtualMachines().Index(first).VmId(),
		"getNodes": proxmox.GetNodesOutput(ctx).Nodes().Index(first).Name(),
		"getStorages": proxmox.GetStoragesOutput(ctx, proxmox.GetStoragesOutputArgs{
			Node:        pulumi.String("pve1"),
			ContentType: pulumi.String("iso"),
		}).Storages().Index(first).Name(),
		"getVersion":      proxmox.GetVersionOutput(ctx).Version(),
		"renderCloudInit": seed.Format(),
	})
}
