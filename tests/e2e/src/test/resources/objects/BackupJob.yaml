- needs:
    a: { type: "proxmox:VirtualMachine", properties: { vmId: 9901, started: false } }
    b: { type: "proxmox:VirtualMachine", properties: { vmId: 9902, started: false } }
    pool: { type: "proxmox:Pool", properties: { name: e2e-backup } }
  properties: { name: e2e-job, schedule: "sun 04:00", storage: local, vmIds: [9901] }
  id: "{name}"
  read: /cluster/backup
  where: { id: "{name}" }
  ignore: [next-run]
  shows: { schedule: "sun 04:00", storage: local, vmid: 9901, enabled: 1, comment: null }
  edits:
    - { set: { schedule: "mon..fri 02:30" }, shows: { schedule: "mon..fri 02:30" } }
    - { set: { vmIds: [9902, 9901] }, shows: { vmid: "9901,9902" } }
    - { set: { vmIds: null, pool: e2e-backup }, shows: { pool: e2e-backup, vmid: null }, alone: true }
    - { set: { vmIds: null, all: true }, shows: { all: 1, vmid: null }, alone: true }
    - { set: { vmIds: null, exclude: [9902] }, shows: { all: 1, exclude: 9902, vmid: null }, alone: true }
    - { set: { enabled: false }, shows: { enabled: 0 } }
    - { set: { comment: "é: a, b" }, shows: { comment: "é: a, b" } }
    - { set: { compress: none }, shows: { compress: 0 } }
    - { set: { protection: true }, shows: { protected: 1 } }
    - { set: { notesTemplate: "{{guestname}}\nC:\\new" }, shows: { notes-template: '{{guestname}}\nC:\\new' } }
    - { set: { excludePaths: [/tmp/a, "/var/b, c"] }, shows: { exclude-path: [/tmp/a, "/var/b, c"] } }
    - { set: { retention: { keepAll: true } }, shows: { prune-backups: { keep-all: 1 } }, alone: true }
    - set:
        retention: { keepLast: 1, keepHourly: 2, keepDaily: 3, keepWeekly: 4, keepMonthly: 5, keepYearly: 6 }
        performance: { maxWorkers: 2, pbsEntriesMax: 1000 }
        fleecing: { enabled: true, storage: shared }
      shows:
        prune-backups: { keep-last: 1, keep-hourly: 2, keep-daily: 3, keep-weekly: 4, keep-monthly: 5, keep-yearly: 6 }
        performance: { max-workers: 2, pbs-entries-max: 1000 }
        fleecing: { enabled: 1, storage: shared }
    - set: { notificationMode: legacy-sendmail, mailTo: [root, a@example.com], mailNotification: failure }
      shows: { notification-mode: legacy-sendmail, mailto: "a@example.com,root", mailnotification: failure }
    - set: { node: pve2, repeatMissed: true, mode: stop, prune: false, standardExcludes: false, stopRunning: false, quiet: true }
      shows: { node: pve2, repeat-missed: 1, mode: stop, remove: 0, stdexcludes: 0, stop: 0, quiet: 1 }
    - set: { bandwidthLimitKib: 0, ioNice: 8, zstdThreads: 2, pigzThreads: 3, lockWaitMinutes: 4, stopWaitMinutes: 5, pbsChangeDetectionMode: data }
      shows: { bwlimit: 0, ionice: 8, zstd: 2, pigz: 3, lockwait: 4, stopwait: 5, pbs-change-detection-mode: data }
    - { set: { name: e2e-other }, shows: { vmid: 9901 }, replaces: true }
