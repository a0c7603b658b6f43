"""The README's program."""

import pulumi
import pulumi_proxmox as proxmox


def declare() -> proxmox.VirtualMachine:
    config = pulumi.Config()
    debian = proxmox.Image("debian", url=config.require("imageUrl"))
    template = proxmox.VirtualMachine(
        "template",
        template=True,
        disks={"scsi0": {"storage": "local-lvm", "file_id": debian.file_id}},
        networks={"net0": {"bridge": "vmbr0"}},
    )
    worker = proxmox.VirtualMachine(
        "worker",
        clone_from={"vm_id": template.vm_id},
        cpu={"cores": 4},
        memory={"size_mb": 8192},
        disks={"scsi0": {"size": "40G"}},
        cloud_init={
            "user": "debian",
            "ssh_keys": [config.require("sshKey")],
            "install_guest_agent": True,
            "user_data": "#cloud-config\npackages: [nfs-common]\n",
        },
    )
    pulumi.export("address", worker.ipv4_address)
    return worker
