- properties:
    name: e2e-dir
    directories: [{ node: pve1, path: /tmp }]
  id: "{name}"
  read: /cluster/mapping/dir/{name}
  shows: { description: null, map: [{ node: pve1, path: /tmp }] }
  edits:
    - { set: { description: "é: a, b" }, shows: { description: "é: a, b" } }
    - set: { directories: [{ node: pve1, path: /var/ }, { node: pve2, path: /tmp }] }
      shows: { map: [{ node: pve1, path: /var/ }, { node: pve2, path: /tmp }] }
    - { set: { name: e2e-other }, shows: { type: dir }, replaces: true }
