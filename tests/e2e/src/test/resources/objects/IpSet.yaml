- needs:
    alias: { type: "proxmox:FirewallAlias", properties: { name: e2e-office, cidr: 203.0.113.0/24 } }
  properties: { name: e2e-admins }
  id: "{name}"
  read: /cluster/firewall/ipset
  where: { name: "{name}" }
  also: { entries: "/cluster/firewall/ipset/{name}" }
  shows: { comment: null, entries: [] }
  edits:
    - { set: { comment: "é: a, b", allowLockout: true }, shows: { comment: "é: a, b" } }
    - set: { entries: [{ cidr: 192.0.2.9/24, comment: lab }, { cidr: 192.0.2.5/32, noMatch: true }, { cidr: dc/e2e-office }] }
      shows: { entries: [{ cidr: 192.0.2.0/24, comment: lab }, { cidr: 192.0.2.5, nomatch: 1 }, { cidr: dc/e2e-office }] }
    - { set: { name: e2e-other }, shows: { name: e2e-other }, replaces: true }

- needs:
    vm: { type: "proxmox:VirtualMachine", properties: { node: pve1, vmId: 9901, started: false } }
  properties: { vmId: 9901, name: ipfilter-net0, entries: [{ cidr: "2001:DB8:0::1/64", noMatch: true }] }
  id: "{vmId}/{name}"
  read: /nodes/pve1/qemu/{vmId}/firewall/ipset
  where: { name: "{name}" }
  also: { entries: "/nodes/pve1/qemu/{vmId}/firewall/ipset/{name}" }
  shows: { entries: [{ cidr: "2001:db8::/64", nomatch: 1 }] }
  edits:
    - set: { entries: [{ cidr: "2001:db8::/64", noMatch: false, comment: own }] }
      shows: { entries: [{ cidr: "2001:db8::/64", nomatch: null, comment: own }] }
