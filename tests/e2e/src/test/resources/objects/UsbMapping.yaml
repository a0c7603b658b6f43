- properties:
    name: e2e-usb
    devices: [{ node: pve1, id: "046D:C52B" }]
  id: "{name}"
  read: /cluster/mapping/usb/{name}
  shows: { description: null, map: [{ node: pve1, id: "046d:c52b", path: null }] }
  edits:
    - { set: { description: "é: a, b" }, shows: { description: "é: a, b" } }
    - set:
        devices:
          - { node: pve2, id: "046d:c52c" }
          - { node: pve1, id: "046d:c52b", path: 1-2.3, description: the front port }
      shows:
        map:
          - { node: pve1, path: 1-2.3, description: the front port }
          - { node: pve2, id: "046d:c52c" }
    - { set: { name: e2e-other }, shows: { type: usb }, replaces: true }
