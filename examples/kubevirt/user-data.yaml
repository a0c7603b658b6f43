#cloud-config
packages: [open-iscsi]
write_files:
  - path: /etc/sysctl.d/90-kubernetes.conf
    content: |
      net.ipv4.ip_forward = 1
runcmd:
  - sysctl --system
