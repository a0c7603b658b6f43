"""Every function, in each form that it has."""

import pulumi
import pulumi_proxmox as proxmox


def call_all() -> None:
    pulumi.export(
        "plain",
        {
            "getVirtualMachine": proxmox.get_virtual_machine(name="debian-12").vm_id,
            "getVirtualMachines": proxmox.get_virtual_machines(name="debian-*").virtual_machines[0].vm_id,
            "getNodes": proxmox.get_nodes().nodes[0].name,
            "getStorages": proxmox.get_storages(node="pve1", content_type="iso").storages[0].name,
            "getVersion": proxmox.get_version().version,
        },
    )
    seed = proxmox.render_cloud_init_output(format=proxmox.SeedFormat.NOCLOUD, user="ops", password="a-literal-secret")
    pulumi.export("userData", seed.user_data)
    pulumi.export(
        "output",
        {
            "getVirtualMachine": proxmox.get_virtual_machine_output(name="debian-12").vm_id,
            "getVirtualMachines": proxmox.get_virtual_machines_output(name="debian-*").virtual_machines[0].vm_id,
            "getNodes": proxmox.get_nodes_output().nodes[0].name,
            "getStorages": proxmox.get_storages_output(node="pve1", content_type="iso").storages[0].name,
            "getVersion": proxmox.get_version_output().version,
            "renderCloudInit": seed.apply(lambda result: result.format),
        },
    )
