"""Each kind of resource and of value that the README's program does not use."""

import os

import pulumi
import pulumi_proxmox as proxmox


def declare(worker: proxmox.VirtualMachine) -> None:
    config = pulumi.Config()
    password = config.require_secret("password")
    provider = proxmox.Provider(
        "explicit",
        tls_fingerprints=[os.environ["PROXMOX_VE_TLS_FINGERPRINT"]],
        headers={"X-Proxy-Key": "a-header-secret"},
        preflight=True,
        max_tasks_per_node=2,
    )
    options = pulumi.ResourceOptions(provider=provider)
    local = proxmox.Image("local", source=pulumi.FileAsset("local.qcow2"), opts=options)
    proxmox.Image("remote", source=pulumi.RemoteAsset(config.require("imageUrl")), opts=options)
    proxmox.CloudInitDisk("seed", user="ops", password="a-literal-secret", opts=options)
    data = proxmox.Volume("data", storage="shared", size="1G", opts=options)
    proxmox.VirtualMachine(
        "extra",
        started=False,
        cpu={"limit": 1.5},
        disks={
            "scsi0": {"storage": "local-lvm", "file_id": local.file_id},
            "scsi1": {"volume": data.volume_id, "cache": proxmox.DiskCache.WRITEBACK},
        },
        networks=worker.vm_id.apply(lambda vm_id: {"net0": proxmox.NetworkArgs(bridge="vmbr0", vlan=vm_id)}),
        cloud_init={"user": "ops", "password": password},
        opts=options,
    )
    pulumi.export("existing", proxmox.VirtualMachine.get("existing", "9000").name)
