# pulumi config set sshKey "$(cat ~/.ssh/id_ed25519.pub)"
# pulumi up
name: cluster-nodes
runtime: java
description: Three nodes for a Kubernetes cluster, cloned from a stock cloud image that is never booted.
