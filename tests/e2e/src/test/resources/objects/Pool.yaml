- properties: { name: e2e-pool }
  id: "{name}"
  read: /pools?poolid={name}
  ignore: [disk, maxdisk, status, content]
  shows: { poolid: e2e-pool, comment: null, members: [] }
  edits:
    - { set: { comment: "é: two\nlines" }, shows: { comment: "é: two\nlines" } }
    - { set: { storages: [shared, local] }, shows: { members: [{ storage: local }, { storage: shared }] } }
    - { set: { name: e2e-other }, shows: { poolid: e2e-other }, replaces: true }
