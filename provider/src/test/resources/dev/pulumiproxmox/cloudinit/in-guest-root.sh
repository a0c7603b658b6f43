# shellcheck shell=bash
# Runs a command in a throw-away copy of a guest's root, with FOLDER as its /seed. Start it in new namespaces.
#   in-guest-root.sh ROOT FOLDER COMMAND
set -euo pipefail
scratch=$2/scratch
mkdir "$scratch"
mount -t tmpfs tmpfs "$scratch"
mkdir "$scratch"/{upper,work,root}
mount -t overlay overlay -o "lowerdir=$1,upperdir=$scratch/upper,workdir=$scratch/work" "$scratch/root"
cd "$scratch/root"
mount -t proc proc proc
for device in null zero urandom; do
  rm -f "dev/$device" && touch "dev/$device" && mount --bind "/dev/$device" "dev/$device"
done
cp -r "$2/seed" seed

# There is no init system here, and installing takes long, so these two only note their arguments.
for tool in apt-get systemctl; do
  printf '#!/bin/sh\necho "%s $*" >>/calls\n' "$tool" >"usr/local/bin/$tool"
  chmod +x "usr/local/bin/$tool"
done
cat >etc/cloud/cloud.cfg.d/99_test.cfg <<'CONFIG'
datasource_list: [NoCloud, ConfigDrive, None]
network: {config: disabled}
cloud_init_modules: [write-files, set_hostname, users-groups, ssh]
cloud_config_modules: [set-passwords, runcmd]
cloud_final_modules: [package-update-upgrade-install, scripts-vendor, scripts-user]
CONFIG
exec env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 "$(command -v chroot)" . bash -c "$3"
