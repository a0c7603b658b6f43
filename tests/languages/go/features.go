package main

import (
	"os"

	"example.com/pulumi-proxmox/sdk/go/proxmox"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)

// declareFeatures uses each kind of resource and of value that the README's program does not.
func declareFeatures(ctx *pulumi.Context, worker *proxmox.VirtualMachine) {
	explicit := pulumi.Provider(must(proxmox.NewProvider(ctx, "explicit", &proxmox.ProviderArgs{
		TlsFingerprints: pulumi.StringArray{pulumi.String(os.Getenv("PROXMOX_VE_TLS_FINGERPRINT"))},
		Headers:         pulumi.StringMap{"X-Proxy-Key": pulumi.String("a-header-secret")},
		Preflight:       pulumi.Bool(true),
		MaxTasksPerNode: pulumi.Int(2),
	})))
	local := must(proxmox.NewImage(ctx, "local", &proxmox.ImageArgs{Source: pulumi.NewFileAsset("local.qcow2")}, explicit))
	must(proxmox.NewImage(ctx, "remote", &proxmox.ImageArgs{
		Source: pulumi.NewRemoteAsset(config.Require(ctx, "imageUrl")),
	}, explicit))
	must(proxmox.NewCloudInitDisk(ctx, "seed", &proxmox.CloudInitDiskArgs{
		User:     pulumi.String("ops"),
		Password: pulumi.String("a-literal-secret"),
	}, explicit))
	data := must(proxmox.NewVolume(ctx, "data", &proxmox.VolumeArgs{
		Storage: pulumi.String("shared"),
		Size:    pulumi.String("1G"),
	}, explicit))
	must(proxmox.NewVirtualMachine(ctx, "extra", &proxmox.VirtualMachineArgs{
		Started: pulumi.Bool(false),
		Cpu:     proxmox.CpuArgs{Limit: pulumi.Float64(1.5)},
		Disks: proxmox.DiskMap{
			"scsi0": proxmox.DiskArgs{Storage: pulumi.String("local-lvm"), FileId: local.FileId},
			"scsi1": proxmox.DiskArgs{Volume: data.VolumeId, Cache: proxmox.DiskCacheWriteback},
		},
		Networks: worker.VmId.ApplyT(func(vmID int) map[string]proxmox.Network {
			return map[string]proxmox.Network{"net0": {Bridge: pulumi.StringRef("vmbr0"), Vlan: &vmID}}
		}).(proxmox.NetworkMapOutput),
		CloudInit: proxmox.CloudInitArgs{User: pulumi.String("ops"), Password: config.RequireSecret(ctx, "password")},
	}, explicit))
	ctx.Export("existing", must(proxmox.GetVirtualMachine(ctx, "existing", pulumi.ID("9000"), nil)).Name)
}
