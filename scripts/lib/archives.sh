# shellcheck shell=bash disable=SC2034,SC2154
# Packs the release archives into dist/.

dist=$root/dist
platform_archive=$dist/pulumi-resource-proxmox-v$version-$os-$arch.tar.gz

# Usage: pack ARCHIVE FOLDER... The folders' contents lie at the archive's top, where Pulumi expects them.
pack() {
  local archive=$1 staging folder
  shift
  say "Packing ${archive#"$root"/}"
  staging=$(mktemp -d)
  for folder in "$@"; do cp -RL "$folder/." "$staging/"; done
  cp -R "$root/LICENSE" "$root/licenses" "$staging/"
  mkdir -p "$dist"
  (cd "$staging" && COPYFILE_DISABLE=1 tar -czf - -- *) >"$archive"
  rm -rf "$staging"
}
