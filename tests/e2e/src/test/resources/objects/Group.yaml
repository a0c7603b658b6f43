- properties: { name: e2e-group }
  id: "{name}"
  read: /access/groups/{name}
  shows: { comment: null, members: [] }
  edits:
    - { set: { comment: "é: a, b %20" }, shows: { comment: "é: a, b %20" } }
    - { set: { name: e2e-other }, shows: { members: [] }, replaces: true }
