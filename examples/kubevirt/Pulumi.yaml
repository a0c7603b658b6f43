# pulumi config set sshKey "$(cat ~/.ssh/id_ed25519.pub)"
# pulumi config set configDrive true    # for cloudInitConfigDrive in place of cloudInitNoCloud
# pulumi up
# pulumi stack output manifest --json --show-secrets | kubectl apply -f -
name: kubevirt
runtime: java
description: Cloud-init content rendered into a manifest for KubeVirt or Harvester. It needs no Proxmox cluster.
