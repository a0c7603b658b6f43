# The node must have no default gateway. The port is a VLAN that needs no interface of its own.
- properties: { node: pve2, name: e2ebr }
  id: "{node}/{name}"
  read: /nodes/{node}/network/{name}
  ignore: [priority, active]
  shows: { type: bridge, autostart: 1, bridge_ports: "", comments: null }
  edits:
    - { set: { ports: [vmbr0.39] }, shows: { bridge_ports: vmbr0.39 } }
    - { set: { vlanAware: true, vlans: [30, 10-20] }, shows: { bridge_vlan_aware: 1, bridge_vids: 30 10-20 } }
    - set: { ipv4: 198.51.100.2/24, ipv6: "FD00:0::2/64", mtu: 1400 }
      shows: { cidr: 198.51.100.2/24, method: static, cidr6: "FD00:0::2/64", method6: static, mtu: 1400 }
    - { set: { autostart: false, comment: "é\r\ntwo\n" }, shows: { autostart: null, comments: "é\ntwo\n" } }
    - { set: { name: e2eother }, shows: { type: bridge }, replaces: true }

- properties: { node: pve2, name: e2ebr, ipv4: 198.51.100.2/24, ipv6: "fd00::2/64", allowLockout: true }
  id: "{node}/{name}"
  read: /nodes/{node}/network/{name}
  ignore: [priority, active]
  shows: { gateway: null }
  edits:
    - set: { gateway4: 198.51.100.1, gateway6: "fd00::1" }
      shows: { gateway: 198.51.100.1, gateway6: "fd00::1", method: static }
      alone: true
