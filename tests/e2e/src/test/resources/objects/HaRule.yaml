- needs:
    a: { type: "proxmox:VirtualMachine", properties: { vmId: 9901, started: false } }
    b: { type: "proxmox:VirtualMachine", properties: { vmId: 9902, started: false } }
    aHa: { type: "proxmox:HaResource", properties: { vmId: "${a.vmId}" } }
    bHa: { type: "proxmox:HaResource", properties: { vmId: "${b.vmId}" } }
  properties: { name: e2e-rule, vmIds: [9901], nodes: { pve1: 0 } }
  id: "{name}"
  read: /cluster/ha/rules
  where: { rule: "{name}" }
  ignore: [order]
  shows: { type: node-affinity, resources: "vm:9901", nodes: pve1, comment: null }
  edits:
    - { set: { vmIds: [9902, 9901] }, shows: { resources: "vm:9901,vm:9902" } }
    - { set: { nodes: { pve2: 1, pve1: 5 } }, shows: { nodes: "pve1:5,pve2:1" } }
    - { set: { strict: true }, shows: { strict: 1 } }
    - { set: { enabled: false }, shows: { disable: 1 } }
    - { set: { comment: "5%: a, b" }, shows: { comment: "5%: a, b" } }
    - { set: { name: e2e-other }, shows: { nodes: pve1 }, replaces: true }
    - set: { nodes: null, affinity: positive, vmIds: [9901, 9902] }
      shows: { type: resource-affinity, affinity: positive, nodes: null }
      replaces: true
