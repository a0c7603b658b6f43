# shellcheck shell=bash disable=SC2154
# Runs a stack's life on the simulator, so that Java can record what the plugin uses.

# Usage: train PLUGIN_FOLDER JVM_OPTIONS. The options are written as in jvm.options.
train() {
  say "Training the plugin on the simulator, so that it starts quickly"
  build_simulator
  rm -f "$work/training.log"
  (
    use_pulumi_tools
    # shellcheck disable=SC2119
    enter_sandbox
    cp "$root/scripts/lib/training.yaml" Pulumi.yaml
    echo "$2" >options
    mkfifo addresses ports
    PULUMI_PROXMOX_JAVA_OPTS=@options "$1/pulumi-resource-proxmox" --train <addresses >ports 2>>"$work/training.log" &
    plugin=$!
    exec 3>addresses 4<ports
    install_relay

    for operation in "up --yes" "up --yes --refresh --skip-preview --config cores=4" "destroy --yes --skip-preview"; do
      # What a failure means is for the tests to say.
      # shellcheck disable=SC2086
      pulumi $operation >>"$work/training.log" 2>&1 3>&- || say "pulumi $operation failed: see $work/training.log"
    done
    exec 3>&-
    wait "$plugin" || die "The plugin failed in its training: see $work/training.log"
  )
}

# Gives this shell a Pulumi home whose plugin hands each engine on to the one process that is being trained.
install_relay() {
  export PULUMI_HOME=$sandbox/home PULUMI_STACK=demo TRAINING=$PWD
  local folder=$PULUMI_HOME/plugins/resource-proxmox-v$version
  mkdir -p "$folder"
  cat >"$folder/pulumi-resource-proxmox" <<'RELAY'
#!/bin/sh
for address; do :; done
echo "$address" 1<>"$TRAINING/addresses"
read -r port <&4 && echo "$port" && exec sleep 300
RELAY
  chmod +x "$folder/pulumi-resource-proxmox"
}
