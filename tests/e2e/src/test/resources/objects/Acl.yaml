- needs:
    one: { type: "proxmox:User", properties: { name: e2e@pve } }
    other: { type: "proxmox:User", properties: { name: e2e-other@pve } }
  properties: { path: /vms/9901, role: PVEAuditor, user: e2e@pve }
  id: "{path}?{user}?{role}"
  read: /access/acl
  where: { path: "{path}", roleid: "{role}", ugid: "{user}" }
  shows: { type: user, propagate: 1 }
  edits:
    - { set: { propagate: false }, shows: { propagate: 0 } }
    - { set: { path: /storage }, shows: { path: /storage }, replaces: true }
    - { set: { role: PVEVMUser }, shows: { roleid: PVEVMUser }, replaces: true }
    - { set: { user: e2e-other@pve }, shows: { ugid: e2e-other@pve }, replaces: true }

- needs:
    group: { type: "proxmox:Group", properties: { name: e2e-ops } }
  properties: { path: /vms, role: PVEAuditor, group: e2e-ops }
  id: "{path}?{group}?{role}"
  read: /access/acl
  where: { path: "{path}", roleid: "{role}", ugid: "{group}" }
  shows: { type: group, propagate: 1 }

- needs:
    user: { type: "proxmox:User", properties: { name: e2e@pve } }
    token: { type: "proxmox:ApiToken", properties: { user: "${user.name}", name: ci } }
  properties: { path: /, role: PVEAuditor, token: e2e@pve!ci }
  id: "{path}?{token}?{role}"
  read: /access/acl
  where: { path: "{path}", roleid: "{role}", ugid: "{token}" }
  shows: { type: token, propagate: 1 }
