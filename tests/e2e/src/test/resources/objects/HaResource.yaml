- needs:
    vm: { type: "proxmox:VirtualMachine", properties: { vmId: 9901, started: false } }
    other: { type: "proxmox:VirtualMachine", properties: { vmId: 9902, started: false } }
  properties: { vmId: 9901 }
  id: "vm:{vmId}"
  read: /cluster/ha/resources
  where: { sid: "vm:{vmId}" }
  shows: { state: stopped, comment: null }
  edits:
    - { set: { state: ignored }, shows: { state: ignored } }
    - { set: { state: disabled }, shows: { state: disabled }, alone: true }
    - { set: { maxRestart: 0 }, shows: { max_restart: 0 } }
    - { set: { maxRelocate: 3 }, shows: { max_relocate: 3 } }
    - { set: { failback: false }, shows: { failback: 0 } }
    - { set: { comment: "é: a, b" }, shows: { comment: "é: a, b" } }
    - { set: { vmId: 9902 }, shows: { type: vm }, replaces: true }
