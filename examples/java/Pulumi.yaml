name: proxmox-example
runtime: java
description: A cloud image, a template made from it, and a worker cloned from that.
