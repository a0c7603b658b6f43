# shellcheck shell=bash disable=SC2154
# Packs the release archives into dist/.

dist=$root/dist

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

# Makes FOLDER/runtime: the part of the JDK that the plugin needs, with the JDK's own class-data archive.
link_runtime() {
  local jdk runtime=$1/runtime strip=--strip-java-debug-attributes
  say "Linking a Java runtime"
  jdk=$("${JAVA_HOME:+$JAVA_HOME/bin/}java" -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p' | tr -d '\r')
  # Some distributions leave native symbols in, at ten times the size. Stripping those takes objcopy.
  if command -v objcopy >/dev/null; then strip=--strip-debug; fi
  rm -rf "$1"
  # What `jdeps` finds in the jars, and the elliptic curves that TLS loads by name.
  "$jdk/bin/jlink" --add-modules java.base,java.desktop,java.naming,java.sql,jdk.unsupported,jdk.crypto.ec \
    "$strip" --no-header-files --no-man-pages --output "$runtime"
  # A distribution's trusted authorities lie outside its JDK, where jlink does not look.
  rm -f "$runtime/lib/security/cacerts"
  cp "$jdk/lib/security/cacerts" "$runtime/lib/security/"
  "$runtime/bin/java" -XX:+UseSerialGC -Xshare:dump >/dev/null
  chmod -R u+w "$runtime"
}

pack_platform_archive() {
  # The Windows launcher has no use for the list of classes that scripts/setup records.
  if [ "$os" = windows ]; then build_plugin; else "$root/scripts/setup"; fi
  [ -f "$platform_archive" ] || rm -f "$work/platform.packed"
  unless_current "$work/platform.packed" \
    "$(fingerprint .work/plugin scripts/lib/archives.sh LICENSE licenses) $(java -version 2>&1)" link_and_pack
}

link_and_pack() {
  link_runtime "$work/jlink"
  pack "$platform_archive" "$plugin_dir" "$work/jlink"
}
