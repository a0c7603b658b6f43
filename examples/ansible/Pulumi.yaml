# pulumi up
# pulumi stack output inventory --json > inventory.json
# ansible -i inventory.json web -m ping
name: ansible
runtime: yaml
description: A clone of a template that Packer built, with no cloud-init drive, and an Ansible inventory for it.

config:
  # It has its login and the guest agent built in, and uses DHCP.
  template:
    type: string
    default: packer-debian-12
  sshUser:
    type: string
    default: packer

resources:
  web:
    type: proxmox:VirtualMachine
    properties:
      name: web-1
      cloneFrom: { name: "${template}" }
      agent: { enabled: true }
      waitFor: ip

outputs:
  inventory:
    web:
      hosts:
        web-1:
          ansible_host: ${web.ipv4Address}
          ansible_user: ${sshUser}
