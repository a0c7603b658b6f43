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
}

# Every change must leave an empty preview.
up() {
  write_program && pulumi up --yes "$@" && pulumi preview --refresh --expect-no-changes
}

# Usage: expect VMID JQ_CONDITION. The condition sees the VM's configuration, with its node and status.
expect() {
  local path vm
  path=$(vm_path "$1") &&
    vm=$({ api GET "$path/config" && api GET "$path/status/current" | jq '{status}'; } |
      jq -cs --arg path "$path" 'add + {node: ($path | split("/")[2])}') || return
  jq -e "$2" <<<"$vm" >/dev/null || { echo "VM $1 does not satisfy $2: $vm" && false; }
}

our_files() {
  local each
  for each in $node $second_node; do files_named "$prefix" "$each" || return; done
}

# Usage: expect_files COUNT. A file on shared storage counts once.
expect_files() {
  local files
  files=$(our_files) || return
  [ "$(awk -F/ '{print $NF}' <<<"$files" | sort -u | grep -c .)" = "$1" ] || { echo "Expected $1 seed files: $files" && false; }
}

create_a_template_and_two_clones() {
  up && expect "${ids[0]}" '.template == 1' && expect_files 1 &&
    expect "${ids[1]}" '.status == "running" and (tostring | contains("-seed-"))' &&
    expect "${ids[2]}" '.status == "running" and .ciuser == "first"'
}

update_hardware_and_seeds() {
  cores=2 size=2G user=second extra_disk="scsi1: {storage: '$storage', size: 1G}"
  up && expect_files 1 && expect "${ids[2]}" '.ciuser == "second"' &&
    expect "${ids[1]}" '.cores == 2 and (.scsi0 | contains("size=2G")) and has("scsi1")'
}

repair_drift() {
  api PUT "$(vm_path "${ids[1]}")/config" --data tags=drifted >/dev/null &&
    up --refresh && expect "${ids[1]}" '.tags | contains("check")'
}

migrate() {
  moved_to=$second_node
  up && expect_files 1 && expect "${ids[1]}" ".node == \"$second_node\" and .status == \"running\""
}

deliver_the_seed_as_a_disk() {
  delivery=disk
  up && expect_files 0 && expect "${ids[1]}" 'tostring | contains("serial=pulumiseed")'
}

migrate_back() {
  moved_to=$node
  up && expect "${ids[1]}" ".node == \"$node\" and .status == \"running\""
}

preview_an_import() { pulumi import proxmox:index:VirtualMachine imported "${ids[1]}" --preview-only; }

destroy() {
  pulumi destroy --yes --skip-preview && expect_files 0 && is_free "${ids[0]}" && is_free "${ids[1]}" && is_free "${ids[2]}"
}

# Needs no state, so it works when the provider has not. Only what bears this run's random name is touched.
clean_up() {
  local id path name file files
  if ! api GET /version >/dev/null; then
    echo "The cluster does not answer. Delete VMs ${ids[*]} and the seed files if their names start with $prefix."
    return
  fi
  for id in "${ids[2]}" "${ids[1]}" "${ids[0]}"; do
    for _ in $(seq 120); do
      is_free "$id" && continue 2
      # A clone that is still being copied has no name yet, and a token of one pool does not see it.
      path=$(vm_path "$id") && [ -n "$path" ] && name=$(api GET "$path/config" | jq -er 'select(has("lock") | not) | .name // "-"') && break
      name='' && sleep 1
      api GET /version >/dev/null || break
    done
    if [[ $name == "$prefix"-* ]]; then
      api_task POST "$path/status/stop" 2>/dev/null
      api_task DELETE "$path?purge=1"
    fi
    is_free "$id" || echo "VM $id is still there. Delete it if its name starts with $prefix."
  done
  files=$(our_files) || echo "The storages could not be searched for files named $prefix*."
  for file in $files; do api_task DELETE "$file" || echo "$file is still there."; done
}
