# pulumi config set --secret adminPassword
# pulumi up
name: windows
runtime: yaml
description: A clone of a Windows template that has cloudbase-init, configured from a ConfigDrive.

config:
  # Generalised with Sysprep, and with cloudbase-init's ConfigDriveService turned on.
  template:
    type: string
    default: windows-2022
  adminPassword:
    type: string
    secret: true

resources:
  server:
    type: proxmox:VirtualMachine
    properties:
      name: win-1
      cloneFrom: { name: "${template}" }
      # A Windows type makes the seed a ConfigDrive, with the login where cloudbase-init looks for it.
      osType: win11
      memory: { sizeMb: 8192 }
      cloudInit:
        user: Administrator
        password: ${adminPassword}
        networks:
          net0: { ipv4: 192.0.2.30/24, gateway4: 192.0.2.1 }
        dnsServers: [192.0.2.1]
        userData:
          fn::readFile: setup.ps1

outputs:
  address: ${server.ipv4Address}
