# shellcheck shell=bash disable=SC2154
# The containers of scripts/check-cluster. They share most of its runs with the VMs, and have two steps of their own.

mount_size=64M extra_mount=false container_runs=true container_is_cloned=false

# The container's system does start, but its cable is pulled.
print_containers() {
  local file=$os_template network='' second_mount=''
  if [ -n "$bridge" ]; then network="networks: {net0: {bridge: '$bridge', linkDown: true}}"; fi
  if $extra_mount; then second_mount="mp1: {path: /mnt/second, storage: '$storage', size: 64M}"; fi
  if [[ $os_template != *:vztmpl/* ]]; then
    file="\${$prefix-system.fileId}"
    cat <<YAML
  $prefix-system:
    type: proxmox:Image
    properties:
      appliance: '$os_template'
      nodes: ['$node']
YAML
  fi
  cat <<YAML
  $prefix-container:
    type: proxmox:Container
    properties:
      vmId: ${ids[3]}
      pool: '$pool'
      node: '${moved_to:-$node}'
      fileId: '$file'
      hostname: $prefix-$user
      description: "A check of pulumi-proxmox.\nIt deletes this container when it ends.\n"
      tags: [Pulumi, check]
      started: $container_runs
      rebootOnChange: true
      cpu: {cores: $cores}
      memory: {sizeMb: 256}
      features: {nesting: true}
      rootDisk: {storage: '$storage', size: 2G}
      mounts: {mp0: {path: /mnt/first, storage: '$storage', size: $mount_size}, $second_mount}
      $network
YAML
  if $container_is_cloned; then
    cat <<YAML
  $prefix-copy:
    type: proxmox:Container
    properties:
      vmId: ${ids[4]}
      pool: '$pool'
      node: '$node'
      cloneFrom: {vmId: "\${$prefix-container.vmId}"}
YAML
  fi
}

# Usage: expect_container JQ_CONDITION. It holds if the run has no containers.
expect_container() { [ -z "$os_template" ] || expect "${ids[3]}" "$1"; }

grow_and_add_a_mount() { mount_size=128M extra_mount=true; }

detach_a_mount() {
  detached=$(api GET "$(guest_path "${ids[3]}")/config" | jq '.mp1 | split(",")[0]') || return
  extra_mount=false
  up && expect_container ".status == \"running\" and (has(\"mp1\") | not) and .unused0 == $detached"
}

# Proxmox clones only a container that is stopped.
return_the_mount_and_clone_the_container() {
  extra_mount=true container_runs=false container_is_cloned=true
  up && expect_container ".status == \"stopped\" and (.mp1 | split(\",\")[0]) == $detached and (has(\"unused0\") | not)" &&
    expect "${ids[4]}" ".status == \"running\" and .hostname == \"$prefix-copy\" and has(\"mp1\")"
}
