# pulumi config set sshKey "$(cat ~/.ssh/id_ed25519.pub)"
# pulumi up
# Then set imageUrl to a newer image, and run `pulumi up` again. See docs/day-two.md.
name: rolling
runtime: yaml
description: Three workers that are rebuilt one at a time, and keep their data and their addresses.

config:
  imageUrl:
    type: string
    default: https://cloud.debian.org/images/cloud/bookworm/latest/debian-12-genericcloud-amd64.qcow2
  sshKey:
    type: string

variables:
  # The volume is formatted only while it is blank.
  userData: |
    #cloud-config
    bootcmd:
      - blkid /dev/disk/by-id/virtio-data || mkfs.ext4 /dev/disk/by-id/virtio-data
    mounts:
      - [/dev/disk/by-id/virtio-data, /srv]

resources:
  debian:
    type: proxmox:Image
    properties:
      url: ${imageUrl}

  # It has no vmId, so that its successor can be made beside it.
  template:
    type: proxmox:VirtualMachine
    properties:
      template: true
      disks:
        scsi0: { storage: local-lvm, fileId: "${debian.fileId}" }
      networks:
        net0: { bridge: vmbr0 }
    options:
      replaceOnChanges: [disks.scsi0.fileId]

  data1:
    type: proxmox:Volume
    properties: { storage: local-lvm, size: 20G }

  worker1:
    type: proxmox:VirtualMachine
    properties:
      cloneFrom: { vmId: "${template.vmId}" }
      disks:
        virtio1: { volume: "${data1.volumeId}", serial: data }
      waitFor: cloudInit
      cloudInit:
        user: debian
        sshKeys: ["${sshKey}"]
        installGuestAgent: true
        userData: ${userData}
        dnsServers: [192.0.2.1]
        networks:
          net0: { ipv4: 192.0.2.11/24, gateway4: 192.0.2.1 }
    options:
      replaceOnChanges: [cloneFrom]

  data2:
    type: proxmox:Volume
    properties: { storage: local-lvm, size: 20G }

  worker2:
    type: proxmox:VirtualMachine
    properties:
      cloneFrom: { vmId: "${template.vmId}" }
      disks:
        virtio1: { volume: "${data2.volumeId}", serial: data }
      waitFor: cloudInit
      cloudInit:
        user: debian
        sshKeys: ["${sshKey}"]
        installGuestAgent: true
        userData: ${userData}
        dnsServers: [192.0.2.1]
        networks:
          net0: { ipv4: 192.0.2.12/24, gateway4: 192.0.2.1 }
    options:
      replaceOnChanges: [cloneFrom]
      dependsOn: ["${worker1}"]

  data3:
    type: proxmox:Volume
    properties: { storage: local-lvm, size: 20G }

  worker3:
    type: proxmox:VirtualMachine
    properties:
      cloneFrom: { vmId: "${template.vmId}" }
      disks:
        virtio1: { volume: "${data3.volumeId}", serial: data }
      waitFor: cloudInit
      cloudInit:
        user: debian
        sshKeys: ["${sshKey}"]
        installGuestAgent: true
        userData: ${userData}
        dnsServers: [192.0.2.1]
        networks:
          net0: { ipv4: 192.0.2.13/24, gateway4: 192.0.2.1 }
    options:
      replaceOnChanges: [cloneFrom]
      dependsOn: ["${worker2}"]
