release: 8
rootPassword: "007"
nodes:
  alpha:
    cpus: 8
    memoryMb: 16384
    bridges: [vmbr0, guests]
    files: [local:iso/virtio win.iso, nas:import/debian.qcow2]
  beta:
storages:
  local: { type: dir, content: "iso,snippets", capacityGib: 90 }
  nas: { type: NFS, content: [images, import] }
  tank: { type: zfspool, nodes: [alpha], capacityGib: 500 }
pools: [lab/web, lab, "no"]
templates:
  9000:
    pool: lab/web
    config:
      name: debian-12
      tags: base;debian
      cores: 2
      onboot: false
      bios: ovmf
      efidisk0: tank:1,efitype=4m
      scsi0: tank:2.19921875,discard=on
      ide0: local:iso/virtio win.iso,media=cdrom
      ide2: tank:cloudinit
      net0: virtio,bridge=guests,tag=30
  9001:
    node: beta
    config: { name: windows, ostype: win11, sata0: "nas:60,format=qcow2", tpmstate0: "nas:1,version=v2.0" }
