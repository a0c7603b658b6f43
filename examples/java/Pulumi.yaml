# pulumi config set sshKey "$(cat ~/.ssh/id_ed25519.pub)"
# pulumi up
name: proxmox-example
runtime: java
description: A cloud image, a template made from it, and a worker cloned from that.
