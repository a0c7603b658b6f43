// Every function, in each form that it has.

import * as proxmox from "pulumi-proxmox";

export async function callFunctions() {
  const seed = proxmox.renderCloudInitOutput({
    format: proxmox.SeedFormat.Nocloud,
    user: "ops",
    password: "a-literal-secret",
  });
  return {
    plain: {
      getVirtualMachine: (await proxmox.getVirtualMachine({ name: "debian-12" })).vmId,
      getVirtualMachines: (await proxmox.getVirtualMachines({ name: "debian-*" })).virtualMachines[0].vmId,
      getNodes: (await proxmox.getNodes()).nodes[0].name,
      getStorages: (await proxmox.getStorages({ node: "pve1", contentType: "iso" })).storages[0].name,
      getVersion: (await proxmox.getVersion()).version,
    },
    output: {
      getVirtualMachine: proxmox.getVirtualMachineOutput({ name: "debian-12" }).vmId,
      getVirtualMachines: proxmox.getVirtualMachinesOutput({ name: "debian-*" }).virtualMachines[0].vmId,
      getNodes: proxmox.getNodesOutput().nodes[0].name,
      getStorages: proxmox.getStoragesOutput({ node: "pve1", contentType: "iso" }).storages[0].name,
      getVersion: proxmox.getVersionOutput().version,
      renderCloudInit: seed.format,
    },
    userData: seed.userData,
  };
}
