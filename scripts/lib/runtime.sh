# shellcheck shell=bash disable=SC2034,SC2154
# Builds the plugin's two trained forms: linked into a Java runtime for this platform, and portable.

platform_dir=$work/platform
portable_dir=$work/portable

# Sets $best_plugin to the folder of the fastest form that this machine can build.
build_best_plugin() {
  if runtime_jdk >/dev/null; then
    build_platform_plugin
    best_plugin=$platform_dir
  else
    say "Found no JDK $runtime_java_version, so the plugin will run on your own Java, and start more slowly"
    build_portable_plugin
    best_plugin=$portable_dir
  fi
}

trained_sources() { echo "$(cat "$plugin_dir.built") $(fingerprint scripts/lib/{runtime.sh,training.sh,training.yaml})"; }

build_portable_plugin() {
  build_plugin
  locked "$portable_dir.lock" unless_current "$portable_dir.built" "$(trained_sources)" assemble_portable_plugin
}

# The launcher makes its class-data archive from the list.
assemble_portable_plugin() {
  rm -rf "$portable_dir"
  cp -R "$plugin_dir" "$portable_dir"
  train "$plugin_dir" "\"-XX:DumpLoadedClassList=$portable_dir/classes.list\""
}

# Prints the home of a JDK of the runtime's version. Fails if the usual places hold none.
runtime_jdk() {
  local home variable=JAVA_HOME_${runtime_java_version}_
  for home in "${PULUMI_PROXMOX_JDK:-}" "${JAVA_HOME:-}" "$(printenv "${variable}X64" || printenv "${variable}ARM64")" \
    /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    if grep -qs "^JAVA_VERSION=\"${runtime_java_version}[.\"]" "$home/release" && can_link "$home"; then
      echo "$home"
      return
    fi
  done
  return 1
}

# A JRE cannot, and neither can some JDKs, such as conda-forge's.
can_link() { [ -d "$1/jmods" ] || [[ $("$1/bin/jlink" --help 2>&1) == *'run-time image enabled'* ]]; }

build_platform_plugin() {
  local jdk
  jdk=$(runtime_jdk) || die "Found no JDK $runtime_java_version that can link a runtime. Install one, such as Temurin, and name its folder in PULUMI_PROXMOX_JDK."
  build_plugin
  locked "$platform_dir.lock" unless_current "$platform_dir.built" \
    "$(trained_sources) $(cksum <"$jdk/release")" assemble_platform_plugin "$jdk"
}

assemble_platform_plugin() {
  rm -rf "$platform_dir"
  mkdir -p "$platform_dir"
  cp -R "$root/provider/src/main/launcher/." "$plugin_dir/schema.json" "$platform_dir/"
  link_runtime "$1"
  # The JDK's own class-data archive serves where there is no cache. The training needs named pipes, which Windows lacks.
  quietly "$platform_dir/runtime/bin/java" -XX:+UseSerialGC -Xshare:dump
  if [ "$os" != windows ]; then make_cache; fi
  chmod -R u+w "$platform_dir"
}

# Java drops its cache when a jar's time of modification has changed, which Pulumi does not keep when it unpacks an archive.
# It makes no such check of the modules in its own runtime, so the jars become one of those.
link_runtime() {
  local jdk=$1 module=$work/module runtime=$platform_dir/runtime strip=()
  say "Linking a Java runtime"
  unpack_jars "$module"
  quietly "$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -d "$module" "$root/provider/src/main/runtime/module-info.java"
  # Some distributions leave native symbols in, at ten times the size. Stripping those takes objcopy.
  if [ -d "$jdk/jmods" ] && [ "$os" = linux ] && command -v objcopy >/dev/null; then
    strip=(--strip-native-debug-symbols exclude-debuginfo-files)
  fi
  quietly "$jdk/bin/jlink" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC --module-path "$module" --add-modules proxmox \
    ${strip[@]+"${strip[@]}"} --no-header-files --no-man-pages --output "$runtime"
  rm -rf "$module"
  cp "$root/provider/src/main/runtime/jvm.options" "$runtime/"
  # A distribution's trusted authorities lie outside its JDK, where jlink does not look.
  rm -f "$runtime/lib/security/cacerts"
  cp "$jdk/lib/security/cacerts" "$runtime/lib/security/"
}

# Unpacks the plugin's jars into one folder, as this Java would see them. Their notices go to the archive's licenses/.
unpack_jars() {
  local module=$1 jar notices release
  command -v unzip >/dev/null || die "unzip is not on PATH. Install it."
  rm -rf "$module"
  for jar in "$plugin_dir"/lib/*.jar; do
    unzip -qo "$jar" -d "$module"
    for ((release = 9; release <= runtime_java_version; release++)); do
      if [ -d "$module/META-INF/versions/$release" ]; then cp -R "$module/META-INF/versions/$release/." "$module/"; fi
    done
    notices=$platform_dir/licenses/$(basename "$jar" .jar)
    mkdir -p "$notices"
    find "$module/META-INF" -maxdepth 1 \( -name '*LICENSE*' -o -name '*NOTICE*' \) -exec mv {} "$notices/" \;
    rm -rf "$module/META-INF" "$module/module-info.class"
  done
  find "$platform_dir/licenses" -type d -empty -delete
  # zstd-jni has a library for each of twenty platforms.
  find "$module" -name 'libzstd-jni*' ! -path "$module/${os/windows/win}/*" -delete
  find "$module" -name 'libzstd-jni*' ! -path '*/amd64/*' ! -path '*/x86_64/*' ! -path '*/aarch64/*' -delete
}

make_cache() {
  local record=$work/plugin.aotconf
  train "$platform_dir" "-XX:AOTMode=record \"-XX:AOTConfiguration=$record\""
  say "Making the ahead-of-time cache"
  quietly "$platform_dir/runtime/bin/java" "@$platform_dir/jvm.options" "@$platform_dir/runtime/jvm.options" -XX:AOTMode=create \
    "-XX:AOTConfiguration=$record" "-XX:AOTCache=$platform_dir/plugin.aot" -m proxmox/dev.pulumiproxmox.Main
  rm -f "$record"
}
