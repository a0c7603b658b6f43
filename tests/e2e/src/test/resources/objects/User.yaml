- needs:
    ops: { type: "proxmox:Group", properties: { name: e2e-ops } }
    dev: { type: "proxmox:Group", properties: { name: e2e-dev } }
  # The API never shows a password, and a token cannot change one.
  properties: { name: e2e@pve, password: not-a-real-password }
  id: "{name}"
  read: /access/users/{name}
  shows: { enable: 1, expire: 0, groups: [], comment: null }
  edits:
    - { set: { groups: [e2e-ops, e2e-dev] }, shows: { groups: [e2e-dev, e2e-ops] } }
    - { set: { enabled: false }, shows: { enable: 0 } }
    - { set: { expire: "2100-01-01T00:00:00Z" }, shows: { expire: 4102444800 } }
    - { set: { firstName: Ada }, shows: { firstname: Ada } }
    - { set: { lastName: " É " }, shows: { lastname: É } }
    - { set: { email: Ada@Example.com }, shows: { email: Ada@Example.com } }
    - { set: { comment: "two\nlines" }, shows: { comment: "two\nlines" } }
    - { set: { keys: ABCDEFGHIJKLMNOP }, shows: { keys: ABCDEFGHIJKLMNOP } }
    - { set: { name: e2e-other@pve }, shows: { enable: 1 }, replaces: true }
