# shellcheck shell=bash disable=SC2154
# Builds the plugin, the simulator and the SDK, each only when its sources have changed.

plugin_dir=$work/plugin
simulator_dir=$work/simulator

maven() {
  command -v mvn >/dev/null || die "Maven is not on PATH. Install it, with a JDK 17 or later."
  (cd "$root" && mvn --batch-mode --quiet "$@" >&2)
}

# A checksum of the names and contents of files, given relative to the checkout.
fingerprint() {
  (cd "$root" && find "$@" -type f -exec cksum {} + | LC_ALL=C sort | cksum)
}

# Usage: unless_current STAMP_FILE FINGERPRINT COMMAND...
unless_current() {
  local stamp=$1 wanted=$2
  shift 2
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
  rm -f "$stamp"
  "$@"
  echo "$wanted" >"$stamp"
}

# Usage: build_module MODULE FOLDER. The folder gets the module's jars and its launchers.
build_module() {
  local sources
  sources=$(fingerprint .mvn pom.xml "$1/pom.xml" "$1/src/main")
  locked "$2.lock" unless_current "$2.built" "$sources" assemble_module "$@"
}

assemble_module() {
  say "Building $1"
  rm -rf "$root/$1/target/lib"
  maven --projects "$1" -Dmaven.test.skip package
  rm -rf "$2" "$2.schema"
  mkdir -p "$2"
  cp -R "$root/$1/target/lib" "$root/$1/src/main/launcher/." "$2/"
}

build_plugin() {
  build_module provider "$plugin_dir"
  locked "$plugin_dir.lock" unless_current "$plugin_dir.schema" "$(cat "$plugin_dir.built")" write_schema
}

write_schema() { java -XX:TieredStopAtLevel=1 -jar "$plugin_dir/lib/pulumi-resource-proxmox.jar" --schema >"$plugin_dir/schema.json"; }
build_simulator() { build_module simulator "$simulator_dir"; }
print_schema() { cat "$plugin_dir/schema.json"; }

install_simulator() {
  local installed=$HOME/.m2/repository/dev/pulumiproxmox/proxmox-simulator/$version
  build_simulator
  mkdir -p "$installed"
  locked "$cache/simulator.lock" unless_current "$installed/sources.cksum" "$(cat "$simulator_dir.built")" \
    maven --non-recursive org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file \
    "-Dfile=$simulator_dir/lib/proxmox-simulator.jar" "-DpomFile=$simulator_dir/lib/proxmox-simulator.pom"
}

# The stamp lies beside the installed jar, because every checkout shares one Maven repository.
install_sdk() {
  local installed=$HOME/.m2/repository/dev/pulumiproxmox/proxmox/$version
  mkdir -p "$installed"
  locked "$cache/sdk.lock" unless_current "$installed/sources.cksum" \
    "$(fingerprint .mvn sdk/java/pom.xml sdk/java/src/main)" build_and_install_sdk
}

build_and_install_sdk() {
  say "Installing the Java SDK in the local Maven repository"
  maven --projects sdk/java -Dmaven.test.skip install
}
