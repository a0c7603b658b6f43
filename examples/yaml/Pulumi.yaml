# pulumi config set sshKey "$(cat ~/.ssh/id_ed25519.pub)"
# pulumi up
name: proxmox-example
runtime: yaml
description: A cloud image, a template made from it, and a worker cloned from that.

config:
  imageUrl:
    type: string
    default: https://cloud.debian.org/images/cloud/bookworm/latest/debian-12-genericcloud-amd64.qcow2
  sshKey:
    type: string

resources:
  debian:
    type: proxmox:Image
    properties:
      url: ${imageUrl}

  template:
    type: proxmox:VirtualMachine
    properties:
      template: true
      disks:
        scsi0: { storage: local-lvm, fileId: "${debian.fileId}" }
      networks:
        net0: { bridge: vmbr0 }

  worker:
    type: proxmox:VirtualMachine
    properties:
      cloneFrom: { vmId: "${template.vmId}" }
      cpu: { cores: 4 }
      memory: { sizeMb: 8192 }
      disks:
        scsi0: { size: 40G }
      cloudInit:
        user: debian
        sshKeys: ["${sshKey}"]
        installGuestAgent: true
        userData: |
          #cloud-config
          packages: [nfs-common]
          write_files:
            - path: /etc/motd
              content: Managed by Pulumi.

outputs:
  address: ${worker.ipv4Address}
