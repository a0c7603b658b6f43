version: 1
config:
  - type: physical
    name: eth0
    mac_address: "bc:24:11:00:02:20"
    subnets:
      - type: static
        address: 192.0.2.20/24
        gateway: 192.0.2.1
  - type: nameserver
    address: [192.0.2.1]
