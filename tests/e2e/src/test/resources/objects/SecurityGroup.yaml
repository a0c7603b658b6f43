- properties: { name: e2e-web }
  id: "{name}"
  read: /cluster/firewall/groups
  where: { group: "{name}" }
  also: { rules: "/cluster/firewall/groups/{name}" }
  shows: { comment: null, rules: [] }
  edits:
    - { set: { comment: "é: a, b", allowLockout: true }, shows: { comment: "é: a, b" } }
    - set:
        rules:
          - { direction: out, action: DROP, protocol: tcp, port: https, sourcePort: 1024, source: "2001:DB8::1", destination: "fd00::/8" }
          - { action: ACCEPT, protocol: ipv6-icmp, icmpType: echo-request, log: debug, enabled: false, comment: ping }
          - { action: ACCEPT, macro: Web }
      shows:
        rules:
          - { pos: 0, type: out, dport: https, sport: 1024, source: "2001:DB8::1", dest: "fd00::/8" }
          - { pos: 1, icmp-type: echo-request, log: debug, enable: 0, comment: ping }
          - { pos: 2, macro: Web, enable: 1 }
    - { set: { name: e2e-other }, shows: { group: e2e-other }, replaces: true }
