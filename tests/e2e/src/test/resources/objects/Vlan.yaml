# The node must have no default gateway.
- properties: { node: pve2, name: vmbr0.39 }
  id: "{node}/{name}"
  read: /nodes/{node}/network/{name}
  ignore: [priority, active]
  shows: { type: vlan, vlan-raw-device: vmbr0, vlan-id: 39, autostart: 1 }
  edits:
    - { set: { ipv6: "fd00::2/64", comment: storage }, shows: { families: [inet6], cidr6: "fd00::2/64", comments: "storage\n" } }
    - { set: { mtu: 1400, autostart: false }, shows: { mtu: 1400, autostart: null } }

- properties: { node: pve2, name: e2evlan, parent: vmbr0, vlanId: 39, ipv4: 198.51.100.2/24, ipv6: "fd00::2/64", allowLockout: true }
  id: "{node}/{name}"
  read: /nodes/{node}/network/{name}
  ignore: [priority, active]
  shows: { vlan-raw-device: vmbr0, vlan-id: 39 }
  edits:
    - set: { gateway4: 198.51.100.1, gateway6: "fd00::1" }
      shows: { gateway: 198.51.100.1, gateway6: "fd00::1" }
      alone: true
    - { set: { vlanId: 38 }, shows: { vlan-id: 38 }, replaces: true }
