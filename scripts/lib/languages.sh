# shellcheck shell=bash disable=SC2154
# Builds the Python, Node.js and Go SDKs from the plugin's schema, with Pulumi's own generators.

languages=$work/languages

has_language_tools() { command -v go >/dev/null && command -v npm >/dev/null && command -v python3 >/dev/null; }

# Usage: cached_tool NAME SOURCE INSTALL [VERSION_TEXT]. Sets $tool to a folder in the cache, after running
# `INSTALL SOURCE FOLDER` if SOURCE is new or has changed.
cached_tool() {
  tool=$cache/$1-$({ fingerprint "$2" && echo "${4:-}"; } | cksum | cut -d' ' -f1)
  locked "$cache/$1.lock" unless_current "$tool/installed" yes "$3" "$root/$2" "$tool"
}

# Usage: run_generator examples|packages SCHEMA FOLDER
run_generator() {
  cached_tool "generator-$1" "sdk/generators/$1" build_generator
  mkdir -p "$3"
  "$tool/generate" "$2" "$3"
}

build_generator() {
  say "Building ${1#"$root"/} with Go (once; about a minute)"
  quietly go build -C "$1" -ldflags '-s -w' -o "$2/generate"
}

install_python_tools() {
  say "Installing the Python tools (once)"
  quietly python3 -m venv --clear "$2"
  quietly "$2/bin/pip" install --requirement "$1"
}

install_node_tools() {
  say "Installing the Node.js tools (once)"
  mkdir -p "$2"
  cp "$1" "$2/"
  quietly npm install --prefix "$2" --ignore-scripts --no-audit
}

# Links the tools into $languages, where Node.js finds its packages from every folder below.
link_language_tools() {
  mkdir -p "$languages"
  cached_tool python-tools sdk/tools/requirements.txt install_python_tools "$(python3 -c 'import sys; print(sys.version)')"
  ln -sfn "$tool" "$languages/venv"
  cached_tool node-tools sdk/tools/package.json install_node_tools
  ln -sfn "$tool/node_modules" "$languages/node_modules"
}

# Leaves a wheel, an npm tarball and a Go module's archive in $languages/packed.
pack_language_sdks() {
  build_plugin
  link_language_tools
  print_schema >"$languages/schema.json"
  unless_current "$languages/packed.stamp" \
    "$(fingerprint .work/languages/schema.json sdk/generators/packages sdk/tools scripts/lib/languages.sh)" generate_and_pack
}

generate_and_pack() {
  local sources=$languages/sources packed=$languages/packed
  say "Building the Python, Node.js and Go SDKs"
  rm -rf "$sources" "$packed"
  mkdir -p "$packed"
  run_generator packages "$languages/schema.json" "$sources"

  cp "$root/LICENSE" "$sources/python/"
  cp "$sources"/python/*/README.md "$sources/python/"
  quietly "$languages/venv/bin/pip" wheel --no-deps --no-build-isolation --wheel-dir "$packed" "$sources/python"

  quietly "$languages/node_modules/.bin/tsc" --project "$sources/nodejs" --skipLibCheck
  cp "$root/LICENSE" "$sources"/nodejs/{package.json,README.md} "$sources/nodejs/bin/"
  quietly npm pack --pack-destination "$packed" "$sources/nodejs/bin"

  cp "$root/LICENSE" "$sources/go/"
  go mod edit -go=1.26 "-require=github.com/pulumi/pulumi/sdk/v3@v$pulumi_version" "$sources/go/go.mod"
  (cd "$sources/go" && COPYFILE_DISABLE=1 tar -czf "$packed/proxmox-go-v$version.tar.gz" -- *)
}
