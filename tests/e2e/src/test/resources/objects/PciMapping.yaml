- properties:
    name: e2e-pci
    devices: [{ node: pve1, path: "F1:00", id: "10DE:1B80" }]
  id: "{name}"
  read: /cluster/mapping/pci/{name}
  shows: { description: null, map: [{ node: pve1, path: "0000:f1:00", id: "10de:1b80" }] }
  edits:
    - { set: { description: "é: a, b" }, shows: { description: "é: a, b" } }
    - { set: { mediated: true }, shows: { mdev: 1 } }
    - { set: { liveMigration: true }, shows: { live-migration-capable: 1 } }
    - set:
        devices:
          - { node: pve1, path: "f1:00", id: "10de:1b81", description: the left one }
          - { node: pve1, path: "f2:00.0;f2:00.1", id: "10de:1b80", subsystemId: "1043:8591", iommuGroup: 7 }
      shows:
        map:
          - { path: "0000:f1:00", id: "10de:1b81", description: the left one }
          - { path: "0000:f2:00.0;0000:f2:00.1", subsystem-id: "1043:8591", iommugroup: 7 }
    - { set: { name: e2e-other }, shows: { type: pci }, replaces: true }
