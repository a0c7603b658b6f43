// Each kind of resource and of value that the README's program does not use.

import * as pulumi from "@pulumi/pulumi";
import * as proxmox from "pulumi-proxmox";

export function declareFeatures(worker: proxmox.VirtualMachine) {
  const config = new pulumi.Config();
  const provider = new proxmox.Provider("explicit", {
    tlsFingerprints: [process.env.PROXMOX_VE_TLS_FINGERPRINT ?? ""],
    headers: { "X-Proxy-Key": "a-header-secret" },
    preflight: true,
    maxTasksPerNode: 2,
  });
  const local = new proxmox.Image("local", { source: new pulumi.asset.FileAsset("local.qcow2") }, { provider });
  new proxmox.Image("remote", { source: new pulumi.asset.RemoteAsset(config.require("imageUrl")) }, { provider });
  new proxmox.CloudInitDisk("seed", { user: "ops", password: "a-literal-secret" }, { provider });
  const data = new proxmox.Volume("data", { storage: "shared", size: "1G" }, { provider });
  new proxmox.VirtualMachine(
    "extra",
    {
      started: false,
      cpu: { limit: 1.5 },
      disks: {
        scsi0: { storage: "local-lvm", fileId: local.fileId },
        scsi1: { volume: data.volumeId, cache: proxmox.DiskCache.Writeback },
      },
      networks: worker.vmId.apply((vmId) => ({ net0: { bridge: "vmbr0", vlan: vmId } })),
      cloudInit: { user: "ops", password: config.requireSecret("password") },
    },
    { provider },
  );
  return { existing: proxmox.VirtualMachine.get("existing", "9000").name };
}
