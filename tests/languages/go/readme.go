package main

import (
	"example.com/pulumi-proxmox/sdk/go/proxmox"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)

// declareReadme is the README's program.
func declareReadme(ctx *pulumi.Context) *proxmox.VirtualMachine {
	debian := must(proxmox.NewImage(ctx, "debian", &proxmox.ImageArgs{
		Url: pulumi.String(config.Require(ctx, "imageUrl")),
	}))
	template := must(proxmox.NewVirtualMachine(ctx, "template", &proxmox.VirtualMachineArgs{
		Template: pulumi.Bool(true),
		Disks:    proxmox.DiskMap{"scsi0": proxmox.DiskArgs{Storage: pulumi.String("local-lvm"), FileId: debian.FileId}},
		Networks: proxmox.NetworkMap{"net0": proxmox.NetworkArgs{Bridge: pulumi.String("vmbr0")}},
	}))
	worker := must(proxmox.NewVirtualMachine(ctx, "worker", &proxmox.VirtualMachineArgs{
		CloneFrom: proxmox.CloneFromArgs{VmId: template.VmId},
		Cpu:       proxmox.CpuArgs{Cores: pulumi.Int(4)},
		Memory:    proxmox.MemoryArgs{SizeMb: pulumi.Int(8192)},
		Disks:     proxmox.DiskMap{"scsi0": proxmox.DiskArgs{Size: pulumi.String("40G")}},
		CloudInit: proxmox.CloudInitArgs{
			User:              pulumi.String("debian"),
			SshKeys:           pulumi.StringArray{pulumi.String(config.Require(ctx, "sshKey"))},
			InstallGuestAgent: pulumi.Bool(true),
			UserData:          pulumi.String("#cloud-config\npackages: [nfs-common]\n"),
		},
	}))
	ctx.Export("address", worker.Ipv4Address)
	return worker
}
