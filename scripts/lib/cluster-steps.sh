# shellcheck shell=bash disable=SC2154
# The life cycle that scripts/check-cluster runs. Each step edits the program, runs Pulumi, and then asks the API.

cores=1 size=1G user=first delivery=cdrom extra_disk=''

# The disks are blank and the cables pulled, so no guest ever runs or reaches a network. So the VMs need no KVM either,
# which a node that is itself a VM may lack.
write_program() {
  local network=''
  if [ -n "$bridge" ]; then network="networks: {net0: {bridge: '$bridge', linkDown: true}}"; fi
  cat >Pulumi.yaml <<YAML
name: check
runtime: yaml
resources:
  $prefix-template:
    type: proxmox:VirtualMachine
    properties:
      vmId: ${ids[0]}
      pool: '$pool'
      node: '$node'
      template: true
      kvm: false
      memory: {sizeMb: 256}
      disks: {scsi0: {storage: '$storage', size: 1G}}
      $network
  $prefix-seeded:
    type: proxmox:VirtualMachine
    properties:
      vmId: ${ids[1]}
      pool: '$pool'
      node: '${moved_to:-$node}'
      cloneFrom: {vmId: "\${$prefix-template.vmId}"}
      description: "A check of pulumi-proxmox.\nIt deletes this VM when it ends.\n"
      tags: [Pulumi, check]
      cpu: {cores: $cores}
      disks: {scsi0: {size: $size}, $extra_disk}
      cloudInit: {user: $user, delivery: $delivery$([ "$delivery" = cdrom ] || echo ", storage: '$storage'")}
  $prefix-builtin:
    type: proxmox:VirtualMachine
    properties:
      vmId: ${ids[2]}
      pool: '$pool'
      node: '$node'
      cloneFrom: {vmId: "\${$prefix-template.vmId}"}
      cloudInit: {user: $user, delivery: builtin, storage: '$storage'}
YAML
  if [ -n "$os_template" ]; then print_containers >>Pulumi.yaml; fi
}

# Every change must leave an empty preview.
up() {
  write_program && pulumi up --yes "$@" && pulumi preview --refresh --expect-no-changes
}

# Usage: expect VMID JQ_CONDITION. The condition sees the guest's configuration, with its node and status.
expect() {
  local path vm
  path=$(guest_path "$1") &&
    vm=$({ api GET "$path/config" && api GET "$path/status/current" | jq '{status}'; } |
      jq -cs --arg path "$path" 'add + {node: ($path | split("/")[2])}') || return
  jq -e "$2" <<<"$vm" >/dev/null || { echo "Guest $1 does not satisfy $2: $vm" && false; }
}

expect_running_on() {
  local condition=".node == \"$1\" and .status == \"running\""
  expect "${ids[1]}" "$condition" && expect_container "$condition"
}

our_files() {
  local each
  for each in $node $second_node; do files_named "$prefix" "$each" || return; done
}

# Usage: expect_seeds COUNT. A file on shared storage counts once.
expect_seeds() {
  local files
  files=$(our_files) || return
  [ "$(awk -F/ '/-seed-/ {print $NF}' <<<"$files" | sort -u | grep -c .)" = "$1" ] ||
    { echo "Expected $1 seed files: $files" && false; }
}

create_the_guests() {
  up && expect "${ids[0]}" '.template == 1' && expect_seeds 1 &&
    expect "${ids[1]}" '.status == "running" and (tostring | contains("-seed-"))' &&
    expect "${ids[2]}" '.status == "running" and .ciuser == "first"' &&
    expect_container '.status == "running" and .unprivileged == 1 and (.mp0 | contains("size=64M"))'
}

update_hardware_and_seeds() {
  cores=2 size=2G user=second extra_disk="scsi1: {storage: '$storage', size: 1G}"
  grow_and_add_a_mount
  up && expect_seeds 1 && expect "${ids[2]}" '.ciuser == "second"' &&
    expect "${ids[1]}" '.cores == 2 and (.scsi0 | contains("size=2G")) and has("scsi1")' &&
    expect_container '.cores == 2 and (.hostname | endswith("-second")) and (.mp0 | contains("size=128M")) and has("mp1")'
}

repair_drift() {
  local id
  for id in "${ids[1]}" ${ids[3]:+"${ids[3]}"}; do
    api PUT "$(guest_path "$id")/config" --data tags=drifted >/dev/null || return
  done
  up --refresh && expect "${ids[1]}" '.tags | contains("check")' && expect_container '.tags | contains("check")'
}

migrate() {
  moved_to=$second_node
  up && expect_seeds 1 && expect_running_on "$second_node"
}

deliver_the_seed_as_a_disk() {
  delivery=disk
  up && expect_seeds 0 && expect "${ids[1]}" 'tostring | contains("serial=pulumiseed")'
}

migrate_back() {
  moved_to=$node
  up && expect_running_on "$node"
}

preview_an_import() {
  jq -n --arg vm "${ids[1]}" --arg container "${ids[3]:-}" '{resources: [
    {type: "proxmox:index:VirtualMachine", name: "vm", id: $vm},
    {type: "proxmox:index:Container", name: "container", id: $container} | select(.id != "")]}' >import.json &&
    pulumi import --file import.json --preview-only
}

destroy() {
  local id files
  pulumi destroy --yes --skip-preview && files=$(our_files) || return
  [ -z "$files" ] || { echo "These files are left: $files" && return 1; }
  for id in "${ids[@]}"; do is_free "$id" || return; done
}

# Needs no state, so it works when the provider has not. Only what bears this run's random name is touched.
clean_up() {
  local id path name file files
  if ! api GET /version >/dev/null; then
    echo "The cluster does not answer. Delete the guests ${ids[*]} and the files if their names start with $prefix."
    return
  fi
  # A clone goes before its source.
  for id in $(printf '%s\n' "${ids[@]}" | sort -rn); do
    for _ in $(seq 120); do
      is_free "$id" && continue 2
      # A clone that is still being copied has no name yet, and a token of one pool does not see it.
      path=$(guest_path "$id") && [ -n "$path" ] && name=$(api GET "$path/config" | jq -er 'select(has("lock") | not) | .name // .hostname // "-"') && break
      name='' && sleep 1
      api GET /version >/dev/null || break
    done
    if [[ $name == "$prefix"-* ]]; then
      api_task POST "$path/status/stop" 2>/dev/null
      api_task DELETE "$path?purge=1"
    fi
    is_free "$id" || echo "Guest $id is still there. Delete it if its name starts with $prefix."
  done
  files=$(our_files) || echo "The storages could not be searched for files named $prefix*."
  for file in $files; do api_task DELETE "$file" || echo "$file is still there."; done
}
