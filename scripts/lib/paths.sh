# shellcheck shell=bash disable=SC2034
# Where the scripts keep things. Sourced by each of them.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
version=$(sed -n 's/^-Drevision=//p' "$root/.mvn/maven.config" | tr -d '\r')

# Tools take minutes to build, so they live outside the checkout, keyed by version.
cache=${PULUMI_PROXMOX_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pulumi-proxmox}
pulumi_version=3.277.0
java_host_version=1.30.0
yaml_host_version=1.36.0
runtime_java_version=25
built_cli=$cache/pulumi-$pulumi_version-yaml-$yaml_host_version
built_java_host=$cache/pulumi-language-java-$java_host_version

# This machine, as Pulumi names it.
case $(uname -s) in
  Linux) os=linux ;;
  Darwin) os=darwin ;;
  *) os=windows ;;
esac
case $(uname -m) in
  aarch64 | arm64) arch=arm64 ;;
  *) arch=amd64 ;;
esac

work=$root/.work
project_pulumi_home=$work/pulumi-home

say() { printf '==> %s\n' "$*" >&2; }
die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# True when `pulumi` on PATH is the user's own, not the one that these scripts build.
has_own_pulumi() {
  local found
  found=$(command -v pulumi) && [ "$found" != "$built_cli/pulumi" ]
}

# Handles a script's arguments when it takes no more: prints its opening comment for --help.
no_more_arguments() {
  case ${1:-} in
    '') ;;
    -h | --help) sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" && exit ;;
    *) die "Unknown argument '$1'. Try $0 --help" ;;
  esac
}

# Runs a command while it holds a lock file, on systems that have flock.
locked() {
  local file=$1
  shift
  mkdir -p "$(dirname "$file")"
  {
    if command -v flock >/dev/null; then flock 9; fi
    "$@" 9>&-
  } 9>"$file"
}
