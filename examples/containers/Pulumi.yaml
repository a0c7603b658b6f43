# pulumi config set sshKey "$(cat ~/.ssh/id_ed25519.pub)"
# pulumi up
name: proxmox-containers
runtime: yaml
description: An OS template, a container template made from it, and a clone with a mount for its data.

config:
  sshKey:
    type: string

resources:
  debian:
    type: proxmox:Image
    properties:
      appliance: debian-13-standard

  base:
    type: proxmox:Container
    properties:
      template: true
      fileId: ${debian.fileId}
      # Proxmox sets a login only here. Every clone inherits it.
      sshKeys: ["${sshKey}"]
      features: { nesting: true }
      rootDisk: { size: 4G }
      networks:
        net0: { bridge: vmbr0, ipv4: dhcp }

  wiki:
    type: proxmox:Container
    properties:
      cloneFrom: { vmId: "${base.vmId}" }
      onBoot: true
      cpu: { cores: 2 }
      memory: { sizeMb: 1024 }
      mounts:
        mp0: { path: /srv/wiki, size: 20G, backup: true }

outputs:
  address: ${wiki.ipv4Address}
