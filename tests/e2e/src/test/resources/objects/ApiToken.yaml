- needs:
    one: { type: "proxmox:User", properties: { name: e2e@pve } }
    other: { type: "proxmox:User", properties: { name: e2e-other@pve } }
  properties: { user: e2e@pve, name: ci }
  id: "{user}!{name}"
  read: /access/users/{user}/token/{name}
  shows: { privsep: 1, expire: 0, comment: null }
  edits:
    - { set: { privilegeSeparation: false }, shows: { privsep: 0 } }
    - { set: { expire: 4102444800 }, shows: { expire: 4102444800 } }
    - { set: { comment: "é: a, b" }, shows: { comment: "é: a, b" } }
    - { set: { name: cd }, shows: { privsep: 1 }, replaces: true }
    - { set: { user: e2e-other@pve }, shows: { privsep: 1 }, replaces: true }
