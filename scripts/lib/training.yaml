# What the plugin is trained on. Java loads what this program does not use at its usual speed.
name: proxmox-example
runtime: yaml
config:
  imageUrl: { type: string }
  sshKey: { type: string }
  cores: { type: integer, default: 2 }
variables:
  nodes:
    fn::invoke: { function: "proxmox:getNodes" }
resources:
  pool:
    type: proxmox:Pool
    properties: { name: training }
  debian:
    type: proxmox:Image
    properties: { url: "${imageUrl}" }
  template:
    type: proxmox:VirtualMachine
    properties:
      template: true
      disks:
        scsi0: { storage: local-lvm, fileId: "${debian.fileId}" }
      networks:
        net0: { bridge: vmbr0 }
  seeded:
    type: proxmox:VirtualMachine
    properties:
      cloneFrom: { vmId: "${template.vmId}" }
      pool: ${pool.name}
      tags: [training]
      cpu: { cores: "${cores}" }
      memory: { sizeMb: 1024 }
      disks:
        scsi0: { size: 40G }
      cloudInit:
        user: debian
        sshKeys: ["${sshKey}"]
        installGuestAgent: true
        userData: |
          #cloud-config
          packages: [nfs-common]
  builtin:
    type: proxmox:VirtualMachine
    properties:
      node: pve1
      cloneFrom: { vmId: "${template.vmId}" }
      agent: { enabled: false }
      cloudInit:
        delivery: builtin
        user: debian
        sshKeys: ["${sshKey}"]
        networks:
          net0: { ipv4: dhcp }
  appliance:
    type: proxmox:Image
    properties: { appliance: debian-13-standard }
  container:
    type: proxmox:Container
    properties:
      fileId: ${appliance.fileId}
      sshKeys: ["${sshKey}"]
      features: { nesting: true }
      cpu: { cores: "${cores}" }
      networks:
        net0: { bridge: vmbr0, ipv4: dhcp }
  rules:
    type: proxmox:SecurityGroup
    properties:
      name: training
      rules:
        - { direction: in, action: ACCEPT, protocol: tcp, port: "443" }
