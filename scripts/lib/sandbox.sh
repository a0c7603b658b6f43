# shellcheck shell=bash disable=SC2154
# A throw-away place to run examples/yaml: a simulator, an image on loopback, and a state backend of its own.

# Usage: enter_sandbox [IMAGE SIMULATOR_FLAG...]. Changes this shell's folder and environment; all goes when it exits.
enter_sandbox() {
  local image=("${@:1:1}") flags=("${@:2}") name cluster url
  sandbox=$(mktemp -d)
  servers=()
  trap leave_sandbox EXIT
  trap 'exit 130' INT TERM

  start_server cluster "$simulator_dir/proxmox-simulator" ${flags[@]+"${flags[@]}"}
  start_server image java -XX:TieredStopAtLevel=1 -cp "$simulator_dir/lib/proxmox-simulator.jar" \
    dev.pulumiproxmox.simulator.image.ImageServer ${image[@]+"${image[@]}"}

  # Nothing of the user's own cluster or stacks may get in.
  for name in $(compgen -e | grep -E '^(PROXMOX_VE_|PM_|PULUMI_(STACK|CONFIG|ACCESS_TOKEN))'); do unset "$name"; done
  export PULUMI_BACKEND_URL="file://$sandbox" PULUMI_CONFIG_PASSPHRASE=demo
  cp -R "$root/examples/yaml" "$sandbox/program"
  cd "$sandbox/program" || exit
  rm -f Pulumi.*.yaml
  quietly pulumi stack init demo

  cluster=$(first_line cluster)
  url=$(first_line image)
  PROXMOX_VE_ENDPOINT=$(json_field endpoint "$cluster")
  PROXMOX_VE_API_TOKEN=$(json_field apiToken "$cluster")
  PROXMOX_VE_TLS_FINGERPRINT=$(json_field tlsFingerprint "$cluster")
  export PROXMOX_VE_ENDPOINT PROXMOX_VE_API_TOKEN PROXMOX_VE_TLS_FINGERPRINT
  # Nobody holds the private half of this key.
  quietly pulumi config set-all --plaintext "imageUrl=$url" \
    --plaintext "sshKey=ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJ3vB0dQm7xk1TzY8uWc5HfLr2NaEo6GiSp4VbXy9KjD demo"
}

leave_sandbox() {
  kill "${servers[@]}" 2>/dev/null || true
  wait "${servers[@]}" || true
  cd / && rm -rf "$sandbox"
}

# Usage: start_server NAME COMMAND...
start_server() {
  "${@:2}" >"$sandbox/$1.out" &
  servers+=($!)
}

# Waits for what a server prints when it is ready.
first_line() {
  local line
  until [ -f "$sandbox/$1.out" ] && read -r line <"$sandbox/$1.out"; do
    for server in "${servers[@]}"; do kill -0 "$server" 2>/dev/null || die "The $1 server did not start."; done
    sleep 0.1
  done
  echo "$line"
}

json_field() { sed -E "s/.*\"$1\": *\"([^\"]*)\".*/\\1/" <<<"$2"; }
