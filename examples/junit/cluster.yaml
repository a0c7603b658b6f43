# To describe your own cluster: proxmox-simulator --export cluster.yaml
nodes:
  alpha: { cpus: 8, memoryMb: 32768, bridges: [vmbr0] }
  beta: { cpus: 8, memoryMb: 32768, bridges: [vmbr0] }
storages:
  local: { type: dir, content: [iso, import] }
  ceph: { type: rbd }
pools: [web]
templates:
  9000:
    node: alpha
    config:
      name: debian-12
      agent: 1
      scsihw: virtio-scsi-single
      scsi0: ceph:3
      net0: virtio,bridge=vmbr0
