- properties: { name: e2e-office, cidr: 192.0.2.7/32 }
  id: "{name}"
  read: /cluster/firewall/aliases/{name}
  shows: { name: e2e-office, cidr: 192.0.2.7, comment: null }
  edits:
    - { set: { cidr: "2001:DB8:0::1/64" }, shows: { cidr: "2001:DB8:0::1/64" } }
    - { set: { comment: "é: a, b", allowLockout: true }, shows: { comment: "é: a, b" } }
    - { set: { name: e2e-other }, shows: { cidr: 192.0.2.7 }, replaces: true }

- needs:
    vm: { type: "proxmox:VirtualMachine", properties: { node: pve1, vmId: 9901, started: false } }
  properties: { vmId: 9901, name: me, cidr: 192.0.2.50 }
  id: "{vmId}/{name}"
  read: /nodes/pve1/qemu/{vmId}/firewall/aliases/{name}
  shows: { cidr: 192.0.2.50 }
