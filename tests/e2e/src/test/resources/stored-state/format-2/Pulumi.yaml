name: stored
runtime: yaml
description: Every kind of state, every delivery of a seed, and a VM that was imported.

resources:
  downloaded:
    type: proxmox:Image
    properties:
      url: http://127.0.0.1:18480/cloud.qcow2

  uploaded:
    type: proxmox:Image
    properties:
      source: { "fn::stringAsset": "stands in for an installer" }
      contentType: iso
      fileName: installer.iso
      storage: local
      nodes: [pve1, pve2]

  seed:
    type: proxmox:CloudInitDisk
    properties:
      format: configdrive
      user: admin
      password: not-a-real-password

  data:
    type: proxmox:Volume
    properties: { storage: local-lvm, node: pve1, size: 4G }

  template:
    type: proxmox:VirtualMachine
    properties:
      node: pve1
      vmId: 9000
      template: true
      bios: ovmf
      efiDisk: { storage: shared }
      disks:
        scsi0: { storage: shared, fileId: "${downloaded.fileId}", discard: true }
      networks:
        net0: { bridge: vmbr0 }
      cloudInit: { delivery: builtin, user: debian, networks: { net0: { ipv4: dhcp } } }

  onCdrom:
    type: proxmox:VirtualMachine
    properties:
      node: pve2
      vmId: 101
      cloneFrom: { vmId: "${template.vmId}" }
      description: "Two lines\nof notes\n"
      tags: [Web, prod]
      cpu: { cores: 2, flags: ["+aes"] }
      memory: { sizeMb: 4096 }
      disks:
        scsi0: { size: 20480M }
      cloudInit:
        delivery: cdrom
        password: not-a-real-password
        sshKeys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJ3vB0dQm7xk1TzY8uWc5HfLr2NaEo6GiSp4VbXy9KjD test"]
        installGuestAgent: true
        dnsServers: [192.0.2.53]
        networks:
          net0: { ipv4: 192.0.2.101/24, gateway4: 192.0.2.1 }
        userData: |
          #cloud-config
          packages: [nfs-common]

  onDisk:
    type: proxmox:VirtualMachine
    properties:
      node: pve1
      vmId: 102
      cloneFrom: { vmId: "${template.vmId}", storage: local-lvm }
      started: false
      cloudInit:
        storage: local-lvm
        packages: [htop]
        rerunOnChange: true
        networks:
          net0: { ipv6: "2001:db8::102/64" }

  fromFile:
    type: proxmox:VirtualMachine
    properties:
      node: pve1
      vmId: 103
      tpm: { storage: local-lvm }
      disks:
        virtio0: { storage: local-lvm, size: 8G, limits: { readMbps: 100 } }
        virtio1: { volume: "${data.volumeId}" }
      cdroms:
        ide2: { fileId: "${uploaded.fileId}" }
      bootOrder: [virtio0, ide2]
      cloudInit: { fileId: "${seed.fileId}" }

  byDefault:
    type: proxmox:VirtualMachine
    properties:
      node: pve1
      vmId: 105
      cloneFrom: { vmId: "${template.vmId}" }
      forceStopAfter: 60
      cloudInit: { password: not-a-real-password }

  imported:
    type: proxmox:VirtualMachine
    properties:
      memory: { sizeMb: 2048 }
    options:
      import: "104"

  osTemplate:
    type: proxmox:Image
    properties: { appliance: debian-13-standard }

  container:
    type: proxmox:Container
    properties:
      node: pve1
      vmId: 106
      fileId: ${osTemplate.fileId}
      password: not-a-real-password
      description: Notes
      environment: { MODE: stored }
      rootDisk: { storage: local-lvm, size: 4G }
      mounts:
        mp0: { path: /srv, size: 2G, backup: true }
      networks:
        net0: { ipv4: dhcp }

  pool:
    type: proxmox:Pool
    properties: { name: stored, comment: A pool, storages: [local] }

  group:
    type: proxmox:Group
    properties: { name: operators }

  role:
    type: proxmox:Role
    properties: { name: Watcher, privileges: [VM.Audit] }

  user:
    type: proxmox:User
    properties: { name: watcher@pve, groups: ["${group.name}"] }

  token:
    type: proxmox:ApiToken
    properties: { user: "${user.name}", name: watch }

  grant:
    type: proxmox:Acl
    properties: { path: /vms, role: "${role.name}", user: "${user.name}" }

  office:
    type: proxmox:FirewallAlias
    properties: { name: office, cidr: 192.0.2.0/24 }

  admins:
    type: proxmox:IpSet
    properties:
      name: admins
      entries: [{ cidr: 198.51.100.7 }]

  web:
    type: proxmox:SecurityGroup
    properties:
      name: web
      rules: [{ direction: in, action: ACCEPT, protocol: tcp, port: 443 }]

  firewall:
    type: proxmox:Firewall
    properties:
      vmId: ${container.vmId}
      enabled: true
      rules: [{ direction: in, action: ACCEPT, protocol: tcp, port: 22 }]

  bridge:
    type: proxmox:Bridge
    properties: { node: pve1, name: vmbr7 }

  available:
    type: proxmox:HaResource
    properties: { vmId: "${byDefault.vmId}" }

  nightly:
    type: proxmox:BackupJob
    properties: { schedule: "02:00", storage: local, vmIds: ["${container.vmId}"] }

  home:
    type: proxmox:HaRule
    properties: { name: home, vmIds: ["${available.vmId}"], nodes: { pve1: 1 } }

  vlan:
    type: proxmox:Vlan
    properties: { node: pve2, name: vmbr0.30 }

  gpu:
    type: proxmox:PciMapping
    properties:
      name: gpu
      devices: [{ node: pve1, path: "0000:01:00", id: "10de:1b80" }]

  zigbee:
    type: proxmox:UsbMapping
    properties:
      name: zigbee
      devices: [{ node: pve1, id: "10c4:ea60" }]

  media:
    type: proxmox:DirectoryMapping
    properties:
      name: media
      directories: [{ node: pve1, path: /srv/media }]
