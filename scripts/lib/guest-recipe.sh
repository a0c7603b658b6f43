# shellcheck shell=bash disable=SC2016
# Usage: guest-recipe.sh FOLDER 12|13
# Builds FOLDER/root and FOLDER/debian.qcow2: Debian with its cloud kernel and cloud-init.
# Run as root by scripts/guest-image, which keys its cache by this file's hash. Uses no loop device.
set -euo pipefail

# Not installed, as on a stock cloud image, but on offer in a repository inside the image.
offered="qemu-guest-agent nfs-common hello"
# Their libraries are installed, which saves each guest from unpacking them.
libraries=libnuma1,liburing2,libnfsidmap1,keyutils
case $2 in
12)
  suite=bookworm
  network=ifupdown,net-tools,resolvconf
  libraries+=,libglib2.0-0,libevent-core-2.1-7
  ;;
13)
  suite=trixie
  network=netplan.io,systemd-resolved
  libraries+=,libglib2.0-0t64,libevent-core-2.1-7t64
  ;;
esac

bootstrap() {
  # This machine's Debian mirror and its settings for reaching it. Without one, mmdebstrap has its own.
  local mirror
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
  apt-config dump | sed -En '/^Acquire::(Check-|https?::Proxy)/p' >apt.conf
  # The guest agent powers off with `shutdown +0`, which does nothing unless it reaches logind over D-Bus.
  mmdebstrap --variant=apt --architectures=amd64 --aptopt="$PWD/apt.conf" --dpkgopt=force-unsafe-io \
    --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*/*' \
    --include=systemd-sysv,udev,acpid,dbus,cloud-init,openssh-server,sudo --include="$network" \
    --include=linux-image-cloud-amd64,tiny-initramfs,busybox-static --include="$libraries" \
    --customize-hook='mkdir -p "$1/srv/repo/partial"' \
    --customize-hook='APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get install --yes --download-only \
      -o Dir::Cache::Archives="$1/srv/repo" '"$offered" \
    "$suite" root ${mirror:+"$mirror"}
  rm apt.conf
}

go_offline() {
  rm -rf root/srv/repo/{partial,lock} root/etc/apt/sources.list.d/* root/etc/apt/apt.conf.d/99mmdebstrap
  (cd root/srv/repo && apt-ftparchive packages . >Packages && apt-ftparchive release . >../Release && mv ../Release .)
  echo 'deb [trusted=yes] file:/srv/repo ./' >root/etc/apt/sources.list
  # Spares each install a start of Perl.
  rm -f root/etc/apt/apt.conf.d/70debconf
  rm -f root/etc/resolv.conf
  if [ "$suite" = bookworm ]; then
    : >root/etc/resolvconf/resolv.conf.d/original
    ln -s ../run/resolvconf/resolv.conf root/etc/resolv.conf
  else
    ln -s ../run/systemd/resolve/resolv.conf root/etc/resolv.conf
    systemctl --root=root enable --quiet systemd-networkd.service
  fi
}

configure() {
  cat >root/etc/cloud/cloud.cfg.d/99_guest.cfg <<'CONFIG'
datasource_list: [NoCloud, ConfigDrive, None]
apt: {preserve_sources_list: true}
growpart: {mode: "off"}
resize_rootfs: false
locale: C.UTF-8
grub_dpkg: {enabled: false}
ssh_genkeytypes: [ed25519]
ssh: {emit_keys_to_console: false}
no_ssh_fingerprints: true
CONFIG
  rm -f root/etc/ssh/ssh_host_*
  : >root/etc/machine-id
  echo localhost >root/etc/hostname
  echo '127.0.0.1 localhost' >root/etc/hosts
  echo 'LABEL=root / ext4 defaults 0 0' >root/etc/fstab
  printf '%s\n' 'event=button/power' 'action=systemctl poweroff' >root/etc/acpi/events/power
}

# Under software emulation each process costs a tenth of a second or more.
trim_boot() {
  systemctl --root=root mask --quiet getty.target apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer \
    fstrim.timer modprobe@.service dev-hugepages.mount dev-mqueue.mount sys-kernel-debug.mount \
    sys-kernel-tracing.mount proc-sys-fs-binfmt_misc.automount systemd-binfmt.service systemd-pstore.service \
    systemd-update-utmp.service systemd-update-utmp-runlevel.service systemd-journal-flush.service
  # Generators run again at each reload of systemd, and a package's install reloads it several times.
  find root/lib/systemd/system-generators -type f ! -name cloud-init-generator ! -name systemd-fstab-generator \
    ! -name netplan -delete
}

# Loads the disk drivers and mounts the root, with no udev and nothing to decompress.
make_initrd() {
  local kernel drivers="virtio_pci virtio_blk virtio_scsi ata_piix sd_mod sr_mod" module
  kernel=$(basename root/lib/modules/*)
  mkdir -p initrd/{bin,dev,proc,sys,root,modules}
  cp root/bin/busybox initrd/bin/
  # shellcheck disable=SC2086
  chroot root modprobe --set-version "$kernel" --show-depends --all $drivers |
    awk '$1 == "insmod" && !seen[$2]++ { print $2 }' | while read -r module; do
    xz --decompress --force --stdout "root$module" >"initrd/modules/$(basename "$module" .xz)"
    basename "$module" .xz
  done >initrd/modules/order
  cat >initrd/init <<'INIT'
#!/bin/busybox sh
/bin/busybox mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
for module in $(cat /modules/order); do insmod "/modules/$module"; done
until mount -t ext4 LABEL=root /root; do sleep 0.2; done
exec switch_root /root /sbin/init
INIT
  chmod +x initrd/init
  (cd initrd && find . | cpio --quiet -o -H newc) >initrd.img
  rm -r initrd
}

# Partition 1 is FAT, because syslinux and mtools can write to that inside a plain file.
make_disk() {
  local mib=$((1024 * 1024))
  truncate -s 1G disk.raw
  printf '%s\n' 'start=1MiB, size=31MiB, type=e, bootable' 'start=32MiB, type=83' | sfdisk --quiet disk.raw
  dd if=/usr/lib/syslinux/mbr/mbr.bin of=disk.raw conv=notrunc status=none
  cat >syslinux.cfg <<'CONFIG'
DEFAULT linux
LABEL linux
  LINUX vmlinuz
  INITRD initrd.img
  APPEND console=ttyS0 quiet mitigations=off norandmaps audit=0 apparmor=0 init_on_alloc=0 cryptomgr.notests no_timer_check
CONFIG
  mformat -i "disk.raw@@$mib" -T $((31 * 2048)) -h 64 -s 32 -H 2048 ::
  mcopy -i "disk.raw@@$mib" root/boot/vmlinuz-* ::vmlinuz
  mcopy -i "disk.raw@@$mib" initrd.img syslinux.cfg ::
  syslinux --install --offset "$mib" disk.raw
  mke2fs -q -t ext4 -L root -E "offset=$((32 * mib)),lazy_itable_init=0" -d root disk.raw 992M
  qemu-img convert -c -f raw -O qcow2 -o compression_type=zstd disk.raw disk.qcow2
  rm disk.raw initrd.img syslinux.cfg
  # Last, since its presence marks the build as complete.
  mv disk.qcow2 debian.qcow2
}

cd "$1"
rm -rf --one-file-system root initrd disk.raw
bootstrap
go_offline
configure
trim_boot
make_initrd
make_disk
