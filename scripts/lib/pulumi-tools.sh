# shellcheck shell=bash disable=SC2154
# Builds the Pulumi CLI and its language hosts with Go, for a machine that has no `pulumi`.

# Builds Go commands into a folder. Each call gets a module of its own, because the language
# hosts do not compile against the libraries of the CLI.
go_build_tools() {
  local out=$1 ldflags=$2 module package
  shift 2
  module=$(mktemp -d)
  (
    cd "$module" || exit
    go mod init tools
    for package in "$@"; do go get -tool "$package"; done
    go build -ldflags "-s -w $ldflags" -o "$out/" tool
  ) >"$cache/go-build.log" 2>&1 &
  wait $! || die "Go could not build $1. The cause is in $cache/go-build.log"
  rm -rf "$module"
}

build_pulumi_tools() {
  [ -x "$built_cli/pulumi" ] && [ -x "$built_java_host/pulumi-language-java" ] && return
  command -v go >/dev/null || die "Neither pulumi nor go is on PATH. Install Pulumi, or Go 1.26 to build it."
  mkdir -p "$built_cli" "$built_java_host"
  local staging
  staging=$(mktemp -d "$cache/staging.XXXXXX")

  say "Building the Pulumi CLI $pulumi_version with Go (once; about 9 minutes on 2 cores)"
  go_build_tools "$staging" "-X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=v$pulumi_version" \
    "github.com/pulumi/pulumi/pkg/v3/cmd/pulumi@v$pulumi_version"

  say "Building the Java and YAML language hosts (once; about 2 minutes)"
  go_build_tools "$staging" "" \
    "github.com/pulumi/pulumi-java/pkg/cmd/pulumi-language-java@v$java_host_version" \
    "github.com/pulumi/pulumi-yaml/cmd/pulumi-language-yaml@v$yaml_host_version"

  # The CLI moves last: its presence is what marks the build as complete.
  mv "$staging/pulumi-language-java" "$built_java_host/"
  mv "$staging/pulumi-language-yaml" "$staging/pulumi" "$built_cli/"
  rmdir "$staging"
}

# Leaves this shell with a `pulumi` that has its language hosts and keeps to the project's own home.
use_pulumi_tools() {
  has_own_pulumi || locked "$cache/tools.lock" build_pulumi_tools
  eval "$("$root/scripts/env")"
  install_java_host
}

pulumi_home() { echo "${PULUMI_HOME:-$HOME/.pulumi}"; }

# Installs the Java host if we built one. The official CLI downloads its own, when it first needs it.
install_java_host() {
  local host=$built_java_host/pulumi-language-java
  if [ -x "$host" ] && [ ! -d "$(pulumi_home)/plugins/language-java-v$java_host_version" ]; then
    quietly pulumi plugin install language java "$java_host_version" --file "$host"
  fi
}

# Installs a folder or an archive as the proxmox plugin, and drops the schema that Pulumi cached for the last one.
install_plugin() {
  quietly pulumi plugin install resource proxmox "$version" --reinstall --file "$1"
  rm -f "$(pulumi_home)/schemas/proxmox-$version"*
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || die "$* failed:
$output"
}
