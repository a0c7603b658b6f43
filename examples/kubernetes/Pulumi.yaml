# pulumi config set sshKey "$(cat ~/.ssh/id_ed25519.pub)"
# pulumi config set storage NAME
# pulumi up
name: kubernetes
runtime: yaml
description: Three machines for a Kubernetes cluster, with their pool, HA, firewall and backups, and a storage driver's token.

config:
  imageUrl:
    type: string
    default: https://cloud.debian.org/images/cloud/bookworm/latest/debian-12-genericcloud-amd64.qcow2
  sshKey:
    type: string
  # HA can restart a machine on another node only if all nodes share this storage.
  storage:
    type: string
    default: shared
  backupStorage:
    type: string
    default: local
  # The network that the machines get their addresses from, and that you reach them from.
  network:
    type: string
    default: 10.0.0.0/8

resources:
  pool:
    type: proxmox:Pool
    properties:
      name: kubernetes
      storages: ["${storage}"]

  # The driver may make volumes on the pool's storage, and attach them to the pool's machines.
  driverRole:
    type: proxmox:Role
    properties:
      name: KubernetesStorage
      privileges: [VM.Audit, VM.Config.Disk, Datastore.Allocate, Datastore.AllocateSpace, Datastore.Audit]

  driver:
    type: proxmox:User
    properties:
      name: kubernetes-csi@pve

  driverGrant:
    type: proxmox:Acl
    properties:
      path: /pool/${pool.name}
      role: ${driverRole.name}
      user: ${driver.name}

  driverToken:
    type: proxmox:ApiToken
    properties:
      user: ${driver.name}
      name: csi
      privilegeSeparation: false

  # These rules take effect once the cluster's own firewall is on. See docs/firewall.md.
  rules:
    type: proxmox:SecurityGroup
    properties:
      name: kubernetes
      rules:
        - { action: ACCEPT, macro: SSH, source: "${network}" }
        - { action: ACCEPT, protocol: tcp, port: 6443, source: "${network}", comment: API server }
        - { action: ACCEPT, protocol: tcp, port: "2379:2380,10250", source: "${network}", comment: etcd and kubelet }
        - { action: ACCEPT, protocol: udp, port: 8472, source: "${network}", comment: VXLAN between pods }

  debian:
    type: proxmox:Image
    properties:
      url: ${imageUrl}

  template:
    type: proxmox:VirtualMachine
    properties:
      template: true
      cpu: { cores: 2 }
      memory: { sizeMb: 4096 }
      disks:
        scsi0: { storage: "${storage}", fileId: "${debian.fileId}", size: 40G }
      networks:
        net0: { bridge: vmbr0, firewall: true }

  kube1:
    type: proxmox:VirtualMachine
    properties:
      cloneFrom: { vmId: "${template.vmId}" }
      pool: ${pool.name}
      cloudInit: { user: debian, sshKeys: ["${sshKey}"], installGuestAgent: true }

  kube1Firewall:
    type: proxmox:Firewall
    properties:
      vmId: ${kube1.vmId}
      enabled: true
      dhcp: true
      rules: [{ securityGroup: "${rules.name}" }]

  kube1Ha:
    type: proxmox:HaResource
    properties:
      vmId: ${kube1.vmId}

  kube2:
    type: proxmox:VirtualMachine
    properties:
      cloneFrom: { vmId: "${template.vmId}" }
      pool: ${pool.name}
      cloudInit: { user: debian, sshKeys: ["${sshKey}"], installGuestAgent: true }

  kube2Firewall:
    type: proxmox:Firewall
    properties:
      vmId: ${kube2.vmId}
      enabled: true
      dhcp: true
      rules: [{ securityGroup: "${rules.name}" }]

  kube2Ha:
    type: proxmox:HaResource
    properties:
      vmId: ${kube2.vmId}

  kube3:
    type: proxmox:VirtualMachine
    properties:
      cloneFrom: { vmId: "${template.vmId}" }
      pool: ${pool.name}
      cloudInit: { user: debian, sshKeys: ["${sshKey}"], installGuestAgent: true }

  kube3Firewall:
    type: proxmox:Firewall
    properties:
      vmId: ${kube3.vmId}
      enabled: true
      dhcp: true
      rules: [{ securityGroup: "${rules.name}" }]

  kube3Ha:
    type: proxmox:HaResource
    properties:
      vmId: ${kube3.vmId}

  apart:
    type: proxmox:HaRule
    properties:
      name: kubernetes-apart
      affinity: negative
      vmIds: ["${kube1Ha.vmId}", "${kube2Ha.vmId}", "${kube3Ha.vmId}"]

  nightly:
    type: proxmox:BackupJob
    properties:
      schedule: "02:30"
      storage: ${backupStorage}
      pool: ${pool.name}
      retention: { keepDaily: 7 }

outputs:
  addresses: ["${kube1.ipv4Address}", "${kube2.ipv4Address}", "${kube3.ipv4Address}"]
  driverToken: ${driverToken.value}
