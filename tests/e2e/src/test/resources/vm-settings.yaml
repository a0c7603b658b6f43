# Where each property of a VM stands in Proxmox, written from Proxmox's side. The tests judge the provider by it.
#   at         a key, KEY.OPTION, or .OPTION of the device in the slot that * stands for
#   unset      what Proxmox takes an absent value to mean
#   initial    what a new device gets
#   values     as a program says them; Proxmox has the same text, a switch as 1 or 0, and a list joined by ;
#   spellings  otherwise: Proxmox's text, and the ways in which a program may say it
#   buses      the slots that have the option
#   kept       stays when it leaves the program;  fixed: cannot change either
#   with       other properties that it needs
#   rare       needs root or a host device, or keeps the VM from starting, so random programs leave it out
name: { at: name, kept: true, values: [web, Db-1.lab] }
description:
  at: description
  spellings: { "one\ntwo é": ["one\r\ntwo é\n", "one\ntwo é"], "a=b, #c %20": ["a=b, #c %20"], "": [""] }
tags: { at: tags, spellings: { "db;web": [[Web, db, web], [db, web]], edge: [[edge]], "": [[]] } }
pool: { at: pool, values: [red, blue] }
cpu.cores: { at: cores, unset: 1, values: [2, 4, 1] }
cpu.sockets: { at: sockets, unset: 1, values: [2, 1] }
cpu.type: { at: cpu.cputype, unset: kvm64, values: [host, x86-64-v2-AES, kvm64] }
cpu.flags: { at: cpu.flags, spellings: { "+aes;-pcid": [[+aes, -pcid], [-pcid, +aes]], "": [[]] } }
cpu.vcpus: { at: vcpus, values: [1] }
cpu.limit: { at: cpulimit, unset: 0, values: [1.5, 2, 0] }
cpu.units: { at: cpuunits, values: [50, 200] }
cpu.numa: { at: numa, unset: 0, values: [true, false] }
cpu.affinity: { at: affinity, rare: true, values: ["0,2-3"] }
cpu.hidden: { at: cpu.hidden, unset: 0, values: [true, false] }
cpu.hypervVendorId: { at: cpu.hv-vendor-id, values: [acme] }
cpu.physicalBits: { at: cpu.phys-bits, values: [host, "40"] }
cpu.guestPhysicalBits: { at: cpu.guest-phys-bits, values: [39] }
memory.sizeMb: { at: memory.current, unset: 512, values: [1024, 2048, 4096, 512] }
memory.balloonMb: { at: balloon, values: [256, 512, 0] }
memory.shares: { at: shares, unset: 1000, values: [500, 0, 1000] }
memory.allowKsm: { at: allow-ksm, unset: 1, values: [false, true] }
memory.hugePages: { at: hugepages, rare: true, values: ["2", any] }
memory.keepHugePages: { at: keephugepages, unset: 0, rare: true, values: [true, false] }
agent.enabled: { at: agent.enabled, unset: 0, values: [true, false] }
agent.type: { at: agent.type, unset: virtio, values: [isa, virtio] }
agent.trimAfterMove: { at: agent.fstrim_cloned_disks, unset: 0, values: [true, false] }
agent.freezeFileSystems: { at: agent.freeze-fs, unset: 1, values: [false, true] }
osType: { at: ostype, unset: other, spellings: { win11: [win11], l26: [l26, L26], other: [other] } }
bios: { at: bios, unset: seabios, values: [ovmf, seabios] }
machine: { at: machine.type, unset: pc, spellings: { q35: [q35, Q35], pc-q35-8.1: [pc-q35-8.1], pc: [pc] } }
machineOptions.viommu: { at: machine.viommu, values: [virtio] }
machineOptions.addressWidthBits:
  { at: machine.aw-bits, with: { machineOptions.viommu: virtio }, values: [39] }
machineOptions.suspendToRam: { at: machine.enable-s3, values: [true, false] }
machineOptions.suspendToDisk: { at: machine.enable-s4, values: [true, false] }
scsiController: { at: scsihw, unset: lsi, values: [virtio-scsi-pci, virtio-scsi-single, lsi] }
bootOrder:
  { at: boot.order, spellings: { "net0;scsi0": [[net0, scsi0], [NET0, scsi0]], scsi0: [[scsi0]], "ide2;scsi0": [[ide2, scsi0]] } }
onBoot: { at: onboot, unset: 0, values: [true, false] }
startup.order: { at: startup.order, values: [3, 0] }
startup.upDelaySeconds: { at: startup.up, values: [30] }
startup.downDelaySeconds: { at: startup.down, values: [60] }
protection: { at: protection, unset: 0, values: [true, false] }
vga.type: { at: vga.type, unset: std, values: [qxl, virtio, std] }
vga.memoryMb: { at: vga.memory, values: [16, 32] }
vga.clipboard: { at: vga.clipboard, rare: true, values: [vnc] }
spice.folderSharing: { at: spice_enhancements.foldersharing, unset: 0, rare: true, values: [true, false] }
spice.videoStreaming: { at: spice_enhancements.videostreaming, unset: "off", rare: true, values: [all, "off"] }
smbios.manufacturer: { at: smbios1.manufacturer, values: ["Acme, Inc.", "Müller=1"] }
smbios.product: { at: smbios1.product, values: [Box] }
smbios.version: { at: smbios1.version, values: ["1.0"] }
smbios.serial: { at: smbios1.serial, values: ["ds=nocloud;h=web"] }
smbios.sku: { at: smbios1.sku, values: [S1] }
smbios.family: { at: smbios1.family, values: [Boxes] }
hotplug:
  at: hotplug
  unset: "disk;network;usb"
  spellings: { "0": [[]], network: [[network]], "disk;network;usb": [[usb, disk, network], [network, disk, usb]] }
arch: { at: arch, rare: true, values: [aarch64, x86_64] }
acpi: { at: acpi, unset: 1, rare: true, values: [false, true] }
kvm: { at: kvm, unset: 1, values: [false, true] }
tablet: { at: tablet, unset: 1, values: [false, true] }
keyboard: { at: keyboard, spellings: { en-gb: [en-GB, en-gb], de: [de] } }
localTime: { at: localtime, values: [true, false] }
startDate: { at: startdate, unset: now, values: ["2026-01-31T12:00:00", now] }
timeDriftFix: { at: tdf, unset: 0, values: [true, false] }
allowReboot: { at: reboot, unset: 1, rare: true, values: [false, true] }
freezeAtStart: { at: freeze, unset: 0, rare: true, values: [true, false] }
migrateDowntimeSeconds: { at: migrate_downtime, unset: 0.1, values: [0.5, 0.1] }
migrateSpeed: { at: migrate_speed, unset: 0, values: [100, 0] }
stateStorage: { at: vmstatestorage, values: [shared] }
hookScript: { at: hookscript, rare: true, values: ["local:snippets/hook.sh"] }
args: { at: args, rare: true, values: ["-device pvpanic,id=x"] }

disks.*.cache: { at: .cache, unset: none, values: [writeback, directsync, none] }
disks.*.discard: { at: .discard, unset: ignore, spellings: { "on": [true], ignore: [false] } }
disks.*.ssd: { at: .ssd, unset: 0, buses: ide|sata|scsi, values: [true, false] }
disks.*.iothread: { at: .iothread, unset: 0, buses: scsi|virtio, values: [true, false] }
disks.*.aio: { at: .aio, values: [threads, io_uring] }
disks.*.backup: { at: .backup, unset: 1, values: [false, true] }
disks.*.replicate: { at: .replicate, unset: 1, values: [false, true] }
disks.*.readOnly: { at: .ro, unset: 0, buses: scsi|virtio, rare: true, values: [true, false] }
disks.*.shared: { at: .shared, unset: 0, rare: true, values: [true, false] }
disks.*.snapshot: { at: .snapshot, unset: 0, values: [true, false] }
disks.*.detectZeroes: { at: .detect_zeroes, unset: 1, values: [false, true] }
disks.*.serial: { at: .serial, spellings: { "data%201": [data 1], A1: [A1] } }
disks.*.wwn: { at: .wwn, buses: ide|sata|scsi, values: ["0x5000c500a1b2c3d4"] }
disks.*.model: { at: .model, buses: ide, spellings: { "Big%20Disk": [Big Disk] } }
disks.*.vendor: { at: .vendor, buses: scsi, values: [Acme] }
disks.*.product: { at: .product, buses: scsi, values: [Fast Disk] }
disks.*.queues: { at: .queues, buses: scsi, values: [4] }
disks.*.scsiBlock: { at: .scsiblock, unset: 0, buses: scsi, rare: true, values: [true, false] }
disks.*.onReadError: { at: .rerror, values: [stop] }
disks.*.onWriteError: { at: .werror, values: [report] }
disks.*.limits.mbps: { at: .mbps, unset: 0, values: [12.5, 100, 0] }
disks.*.limits.mbpsBurst: { at: .mbps_max, unset: 0, with: { limits.mbps: 10 }, values: [200] }
disks.*.limits.mbpsBurstSeconds:
  { at: .bps_max_length, with: { limits.mbps: 10, limits.mbpsBurst: 20 }, values: [5] }
disks.*.limits.iops: { at: .iops, unset: 0, rare: true, values: [500, 0] }
disks.*.limits.iopsBurst: { at: .iops_max, unset: 0, with: { limits.iops: 10 }, values: [900] }
disks.*.limits.iopsBurstSeconds:
  { at: .iops_max_length, with: { limits.iops: 10, limits.iopsBurst: 20 }, values: [5] }
disks.*.limits.readMbps: { at: .mbps_rd, unset: 0, rare: true, values: [12.5, 0] }
disks.*.limits.readMbpsBurst: { at: .mbps_rd_max, unset: 0, with: { limits.readMbps: 10 }, values: [200] }
disks.*.limits.readMbpsBurstSeconds:
  { at: .bps_rd_max_length, with: { limits.readMbps: 10, limits.readMbpsBurst: 20 }, values: [5] }
disks.*.limits.readIops: { at: .iops_rd, unset: 0, values: [500, 0] }
disks.*.limits.readIopsBurst: { at: .iops_rd_max, unset: 0, with: { limits.readIops: 10 }, values: [900] }
disks.*.limits.readIopsBurstSeconds:
  { at: .iops_rd_max_length, with: { limits.readIops: 10, limits.readIopsBurst: 20 }, values: [5] }
disks.*.limits.writeMbps: { at: .mbps_wr, unset: 0, rare: true, values: [12.5, 0] }
disks.*.limits.writeMbpsBurst: { at: .mbps_wr_max, unset: 0, with: { limits.writeMbps: 10 }, values: [200] }
disks.*.limits.writeMbpsBurstSeconds:
  { at: .bps_wr_max_length, with: { limits.writeMbps: 10, limits.writeMbpsBurst: 20 }, values: [5] }
disks.*.limits.writeIops: { at: .iops_wr, unset: 0, values: [500, 0] }
disks.*.limits.writeIopsBurst: { at: .iops_wr_max, unset: 0, with: { limits.writeIops: 10 }, values: [900] }
disks.*.limits.writeIopsBurstSeconds:
  { at: .iops_wr_max_length, with: { limits.writeIops: 10, limits.writeIopsBurst: 20 }, values: [5] }
cdroms.*.fileId: { at: .file, initial: none, values: ["shared:iso/tools.iso", "local:iso/install.iso", none] }
efiDisk.type: { at: .efitype, unset: 2m, initial: 4m, fixed: true, values: [2m, 4m] }
efiDisk.preEnrolledKeys: { at: .pre-enrolled-keys, unset: 0, fixed: true, values: [true, false] }
tpm.version: { at: .version, unset: v1.2, initial: v2.0, fixed: true, values: [v1.2, v2.0] }
networks.*.bridge: { at: .bridge, initial: vmbr0, values: [vmbr1, vmbr0] }
networks.*.model: { at: .model, initial: virtio, values: [e1000, virtio] }
networks.*.mac:
  at: .macaddr
  kept: true
  spellings: { "02:00:00:00:00:AA": ["02:00:00:00:00:aa", 02-00-00-00-00-AA], "02:00:00:00:00:BB": ["02:00:00:00:00:BB"] }
networks.*.vlan: { at: .tag, values: [10, 30] }
networks.*.trunks: { at: .trunks, spellings: { "10;11;12;20": [["10-12", "20"], ["20", "12", "10-11"]], "": [[]] } }
networks.*.firewall: { at: .firewall, unset: 0, values: [true, false] }
networks.*.mtu: { at: .mtu, values: [1400, 1] }
networks.*.queues: { at: .queues, unset: 0, values: [4, 0] }
networks.*.rate: { at: .rate, unset: 0, values: [12.5, 0] }
networks.*.linkDown: { at: .link_down, unset: 0, values: [true, false] }
serials.*.device: { at: .device, initial: socket, rare: true, values: [/dev/ttyS0, socket] }
parallels.*.device: { at: .device, rare: true, values: [/dev/parport1] }
pciDevices.*.mapping: { at: .mapping, rare: true, values: [gpu] }
pciDevices.*.host: { at: .host, rare: true, values: ["0000:02:00.0", "03:00.0;03:00.1"] }
pciDevices.*.pcie: { at: .pcie, unset: 0, values: [true, false] }
pciDevices.*.primaryGpu: { at: .x-vga, unset: 0, values: [true, false] }
pciDevices.*.mdev: { at: .mdev, values: [nvidia-63] }
pciDevices.*.romBar: { at: .rombar, unset: 1, values: [false, true] }
pciDevices.*.romFile: { at: .romfile, values: [gpu.rom] }
pciDevices.*.legacyIgd: { at: .legacy-igd, unset: 0, values: [true, false] }
pciDevices.*.driver: { at: .driver, unset: vfio, values: [keep, vfio] }
pciDevices.*.vendorId: { at: .vendor-id, values: ["0x10de"] }
pciDevices.*.deviceId: { at: .device-id, values: ["0x1b80"] }
pciDevices.*.subVendorId: { at: .sub-vendor-id, values: ["0x1043"] }
pciDevices.*.subDeviceId: { at: .sub-device-id, values: ["0x8591"] }
usbDevices.*.mapping: { at: .mapping, rare: true, values: [stick] }
usbDevices.*.host: { at: .host, rare: true, values: ["046d:c52b", 1-2.3, spice] }
usbDevices.*.usb3: { at: .usb3, unset: 0, values: [true, false] }
numaNodes.*.cpus: { at: .cpus, spellings: { "0;1": [["0-1"], ["1", "0"]] } }
numaNodes.*.memoryMb: { at: .memory, values: [1024] }
numaNodes.*.hostNodes: { at: .hostnodes, spellings: { "0;1": [["0-1"]] } }
numaNodes.*.policy: { at: .policy, values: [bind] }
virtiofsShares.*.mapping: { at: .dirid, values: [media] }
virtiofsShares.*.cache: { at: .cache, unset: auto, values: [never, auto] }
virtiofsShares.*.directIo: { at: .direct-io, unset: 0, values: [true, false] }
virtiofsShares.*.exposeAcl: { at: .expose-acl, unset: 0, values: [true, false] }
virtiofsShares.*.exposeXattr: { at: .expose-xattr, unset: 0, values: [true, false] }
audio.device: { at: .device, initial: ich9-intel-hda, values: [AC97, ich9-intel-hda] }
audio.driver: { at: .driver, unset: spice, values: [none, spice] }
rng.source: { at: .source, initial: /dev/urandom, values: [/dev/random, /dev/urandom] }
rng.maxBytes: { at: .max_bytes, unset: 1024, values: [2048, 0, 1024] }
rng.periodMs: { at: .period, unset: 1000, values: [500, 1000] }
watchdog.model: { at: .model, unset: i6300esb, values: [ib700, i6300esb] }
watchdog.action: { at: .action, values: [reset, none] }
sharedMemory.sizeMb: { at: .size, values: [64] }
sharedMemory.name: { at: .name, values: [glass] }
amdSev.type: { at: .type, initial: std, values: [es, std] }
amdSev.allowSmt: { at: .allow-smt, unset: 1, values: [false, true] }
amdSev.kernelHashes: { at: .kernel-hashes, unset: 0, values: [true, false] }
amdSev.noDebug: { at: .no-debug, unset: 0, values: [true, false] }
amdSev.noKeySharing: { at: .no-key-sharing, unset: 0, values: [true, false] }
intelTdx.type: { at: .type, initial: tdx, values: [tdx] }
intelTdx.attestation: { at: .attestation, initial: 1, values: [false, true] }
intelTdx.vsockCid: { at: .vsock-cid, unset: 2, values: [3, 2] }
intelTdx.vsockPort: { at: .vsock-port, unset: 4050, values: [4051, 4050] }

# These reach the configuration only with delivery: builtin.
cloudInit.user: { at: ciuser, values: [alice, bobby] }
cloudInit.password: { at: cipassword, spellings: { "**********": [first-secret, second-secret] } }
cloudInit.sshKeys:
  at: sshkeys
  spellings:
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJ3vB0dQm7xk1TzY8uWc5HfLr2NaEo6GiSp4VbXy9KjD a+b":
      - ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJ3vB0dQm7xk1TzY8uWc5HfLr2NaEo6GiSp4VbXy9KjD a+b"]
      - ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJ3vB0dQm7xk1TzY8uWc5HfLr2NaEo6GiSp4VbXy9KjD a+b\r\n"]
cloudInit.dnsServers: { at: nameserver, spellings: { "192.0.2.1 192.0.2.2": [[192.0.2.1, 192.0.2.2]] } }
cloudInit.searchDomains: { at: searchdomain, spellings: { "a.test b.test": [[a.test, b.test]] } }
cloudInit.format: { at: citype, rare: true, spellings: { configdrive2: [configdrive], nocloud: [nocloud] } }
cloudInit.upgrade: { at: ciupgrade, unset: 1, rare: true, values: [false, true] }
cloudInit.networks.net0.ipv4: { at: ipconfig0.ip, values: [192.0.2.50/24, dhcp] }
cloudInit.networks.net0.gateway4:
  { at: ipconfig0.gw, with: { cloudInit.networks.net0.ipv4: 192.0.2.50/24 }, values: [192.0.2.1] }
cloudInit.networks.net0.ipv6:
  at: ipconfig0.ip6
  with: { cloudInit.networks.net0.ipv4: dhcp }
  spellings: { "2001:db8::5/64": ["2001:DB8:0::5/64", "2001:db8::5/64"] }
cloudInit.networks.net0.gateway6:
  { at: ipconfig0.gw6, with: { cloudInit.networks.net0.ipv6: "2001:db8::5/64" }, values: ["2001:db8::1"] }
cloudInit.snippets.user: { at: cicustom.user, rare: true, values: ["local:snippets/seed.yaml"] }
cloudInit.snippets.vendor: { at: cicustom.vendor, rare: true, values: ["local:snippets/seed.yaml"] }
cloudInit.snippets.meta: { at: cicustom.meta, rare: true, values: ["local:snippets/seed.yaml"] }
cloudInit.snippets.network: { at: cicustom.network, rare: true, values: ["local:snippets/seed.yaml"] }
