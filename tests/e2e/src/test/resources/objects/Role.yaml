- properties: { name: E2eRole }
  id: "{name}"
  read: /access/roles
  where: { roleid: "{name}" }
  shows: { privs: "" }
  edits:
    - { set: { privileges: [VM.PowerMgmt, VM.Audit] }, shows: { privs: "VM.Audit,VM.PowerMgmt" } }
    - { set: { name: E2eOther }, shows: { special: 0 }, replaces: true }
