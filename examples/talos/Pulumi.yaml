# Replace worker.yaml with the one from `talosctl gen config`, and put your addresses in network-config.yaml.
# pulumi config set imageUrl URL    # a Talos "nocloud" disk image, as qcow2
# pulumi up
name: talos
runtime: yaml
description: A Talos node whose machine configuration and network data arrive byte for byte on a NoCloud disk.

config:
  imageUrl:
    type: string

resources:
  talos:
    type: proxmox:Image
    properties:
      url: ${imageUrl}

  seed:
    type: proxmox:CloudInitDisk
    properties:
      hostname: worker-1
      # A machine configuration holds the cluster's keys.
      userData:
        fn::secret:
          fn::readFile: worker.yaml
      networkData:
        fn::readFile: network-config.yaml

  worker:
    type: proxmox:VirtualMachine
    properties:
      name: worker-1
      cpu: { cores: 2 }
      memory: { sizeMb: 4096 }
      disks:
        scsi0: { storage: local-lvm, fileId: "${talos.fileId}", size: 20G }
      networks:
        # network-config.yaml finds the interface by this MAC.
        net0: { bridge: vmbr0, mac: "bc:24:11:00:02:20" }
      cloudInit:
        fileId: ${seed.fileId}

outputs:
  vmId: ${worker.vmId}
