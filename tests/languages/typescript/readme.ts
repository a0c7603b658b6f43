// The README's program.

import * as pulumi from "@pulumi/pulumi";
import * as proxmox from "pulumi-proxmox";

export function declareReadme(): proxmox.VirtualMachine {
  const config = new pulumi.Config();
  const debian = new proxmox.Image("debian", { url: config.require("imageUrl") });
  const template = new proxmox.VirtualMachine("template", {
    template: true,
    disks: { scsi0: { storage: "local-lvm", fileId: debian.fileId } },
    networks: { net0: { bridge: "vmbr0" } },
  });
  return new proxmox.VirtualMachine("worker", {
    cloneFrom: { vmId: template.vmId },
    cpu: { cores: 4 },
    memory: { sizeMb: 8192 },
    disks: { scsi0: { size: "40G" } },
    cloudInit: {
      user: "debian",
      sshKeys: [config.require("sshKey")],
      installGuestAgent: true,
      userData: "#cloud-config\npackages: [nfs-common]\n",
    },
  });
}
