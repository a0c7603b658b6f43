# The cluster's firewall stays off, so that this table can run on a real cluster.
- needs:
    group: { type: "proxmox:SecurityGroup", properties: { name: e2e-web } }
  properties: { outputPolicy: ACCEPT }
  id: cluster
  read: /cluster/firewall/options
  also: { rules: /cluster/firewall/rules }
  shows: { policy_out: ACCEPT, enable: null }
  edits:
    - { set: { inputPolicy: REJECT, forwardPolicy: DROP, ebtables: false }, shows: { policy_in: REJECT, policy_forward: DROP, ebtables: 0 } }
    - set: { logRateLimit: { enabled: false, rate: 2/minute, burst: 7 } }
      shows: { log_ratelimit: { enable: 0, rate: 2/minute, burst: 7 } }
    - set:
        rules:
          - { direction: forward, action: DROP, macro: ssh, networkInterface: vmbr0, log: info, comment: "é #1" }
          - { securityGroup: e2e-web, enabled: false }
      shows:
        rules:
          - { pos: 0, type: forward, action: DROP, macro: SSH, iface: vmbr0, log: info, comment: "é #1", enable: 1 }
          - { pos: 1, type: group, action: e2e-web, enable: 0 }

- properties: { node: pve2, ndp: true }
  id: node/{node}
  read: /nodes/{node}/firewall/options
  also: { rules: "/nodes/{node}/firewall/rules" }
  shows: { ndp: 1 }
  edits:
    - set: { enabled: false, allowLockout: true, nftables: false, smurfFilter: true, smurfLogLevel: info, forwardLogLevel: err }
      shows: { enable: 0, nftables: 0, nosmurfs: 1, smurf_log_level: info, log_level_forward: err }
    - set: { tcpFlagsFilter: true, tcpFlagsLogLevel: debug, synFloodProtection: true, synFloodRate: 300, synFloodBurst: 900 }
      shows: { tcpflags: 1, tcp_flags_log_level: debug, protection_synflood: 1, protection_synflood_rate: 300, protection_synflood_burst: 900 }
    - set:
        conntrackMax: 300000
        conntrackEstablishedTimeout: 8000
        conntrackSynTimeout: 40
        conntrackAllowInvalid: true
        conntrackHelpers: [tftp, FTP]
        conntrackLog: true
      shows:
        nf_conntrack_max: 300000
        nf_conntrack_tcp_timeout_established: 8000
        nf_conntrack_tcp_timeout_syn_recv: 40
        nf_conntrack_allow_invalid: 1
        nf_conntrack_helpers: ftp,tftp
        log_nf_conntrack: 1
    - set: { rules: [{ action: ACCEPT, protocol: icmp, icmpType: echo-request }] }
      shows: { rules: [{ type: in, proto: icmp, icmp-type: echo-request }] }

- needs:
    vm: { type: "proxmox:VirtualMachine", properties: { node: pve1, vmId: 9901, started: false } }
  properties: { vmId: 9901, enabled: true }
  id: guest/{vmId}
  read: /nodes/pve1/qemu/{vmId}/firewall/options
  also: { rules: "/nodes/pve1/qemu/{vmId}/firewall/rules" }
  shows: { enable: 1 }
  edits:
    - set: { dhcp: true, routerAdvertisements: true, macFilter: false, ipFilter: true, inputLogLevel: info, outputLogLevel: alert }
      shows: { dhcp: 1, radv: 1, macfilter: 0, ipfilter: 1, log_level_in: info, log_level_out: alert }
    - set:
        rules: [{ direction: out, action: REJECT, protocol: udp, port: 53, sourcePort: 1024-65535, source: 192.0.2.0/24, destination: 198.51.100.1 }]
      shows:
        rules: [{ type: out, action: REJECT, proto: udp, dport: 53, sport: "1024:65535", source: 192.0.2.0/24, dest: 198.51.100.1 }]
