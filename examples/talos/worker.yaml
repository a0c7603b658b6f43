# Only the outline of a machine configuration: it lacks the keys that `talosctl gen config` makes.
version: v1alpha1
machine:
  type: worker
  install:
    disk: /dev/sda
cluster:
  clusterName: example
  controlPlane:
    endpoint: https://192.0.2.10:6443
