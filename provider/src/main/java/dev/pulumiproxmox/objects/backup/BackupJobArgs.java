package dev.pulumiproxmox.objects.backup;

import dev.pulumiproxmox.objects.Endpoint;
import dev.pulumiproxmox.objects.Id;
import dev.pulumiproxmox.objects.Latin1;
import dev.pulumiproxmox.objects.Marked;
import dev.pulumiproxmox.objects.Members;
import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Example;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.OneOf;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Required;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.pve.VolumeId;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Pve;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Most settings have no {@code unset} value, because a node's {@code /etc/vzdump.conf} can change their defaults. */
@Doc("Backs guests up on a schedule. It selects them by `vmIds`, `pool` or `all`. Deleting the job deletes no backup.")
@Example(
        """
        resources:
          db:
            type: proxmox:VirtualMachine
            properties:
              cloneFrom: { name: debian-12 }
          nightly:
            type: proxmox:BackupJob
            properties:
              schedule: "02:30"
              storage: local
              vmIds:
                - ${db.vmId}
              compress: zstd
              retention: { keepDaily: 7, keepWeekly: 4 }
        """)
@Endpoint(kind = "backup job", path = "/cluster/backup", id = "id", privilege = "Sys.Modify", aclPath = "/")
public record BackupJobArgs(
        @Doc("Its id in Proxmox; by default a generated one. A new name replaces the job.")
                @Id(generated = true)
                @Matches(
                        value = "[A-Za-z0-9][A-Za-z0-9_:-]{1,49}",
                        fix = "Use 2 to 50 letters, digits, hyphens and underscores, starting with a letter")
                @Nullable
                String name,
        @Doc(
                        "When it runs, as a calendar event in the nodes' time zone: `02:30`, `mon..fri 21:00`, `*/4:00` or `daily`.")
                @Pve(value = "schedule", as = Meaning.Trimmed.class)
                @Required
                @Matches(
                        value = "\\s*\\S[^\\r\\n]{0,127}\\s*",
                        fix = "Give a calendar event, such as 02:30 or mon..fri 21:00")
                @Nullable
                String schedule,
        @Doc("The storage that takes the backups; by default `local`.")
                @Pve("storage")
                @Matches(value = VolumeId.STORAGE_NAME, fix = STORAGE_FIX)
                @Nullable
                String storage,
        @Doc("Backs up these VMs and containers. Those that others add stay.")
                @Pve("vmid")
                @Members
                @Range(min = 100, max = 999999999)
                @Nullable
                List<Integer> vmIds,
        @Doc("Backs up the guests of this pool.")
                @Pve("pool")
                @Matches(value = "[A-Za-z0-9._/-]+", fix = "Give the name of a pool")
                @Nullable
                String pool,
        @Doc("Backs up every guest.") @Pve(value = "all", unset = "0") @Nullable Boolean all,
        @Doc("Backs up every guest but these. Those that others exclude stay excluded.")
                @Pve("exclude")
                @Members
                @Range(min = 100, max = 999999999)
                @Nullable
                List<Integer> exclude,
        @Doc("Runs only on this node, and so skips the guests that are elsewhere.")
                @Pve(value = "node", as = Meaning.Trimmed.class)
                @Nullable
                String node,
        @Doc("Whether it runs.") @Pve(value = "enabled", unset = "1", initial = "1") @Nullable Boolean enabled,
        @Doc("Makes up for a run that was missed while a node was down.")
                @Pve(value = "repeat-missed", unset = "0")
                @Nullable
                Boolean repeatMissed,
        @Doc("How a running guest is kept consistent; by default `snapshot`, which does not interrupt it.")
                @Pve("mode")
                @OneOf(
                        name = "BackupMode",
                        values = {"snapshot", "suspend", "stop"})
                @Nullable
                String mode,
        @Doc("How the backup is compressed; by default not at all. Proxmox Backup Server always compresses.")
                @Pve(value = "compress", as = CompressionName.class)
                @OneOf(
                        name = "BackupCompression",
                        values = {"none", "gzip", "lzo", "zstd"})
                @Nullable
                String compress,
        @Doc(
                        "Which backups each run keeps; it deletes the guest's others on the storage. By default the storage decides.")
                @Nullable
                BackupRetention retention,
        @Doc("Whether a run deletes old backups at all; by default it does, as `retention` says.")
                @Pve("remove")
                @Nullable
                Boolean prune,
        @Doc("Marks each backup as protected, so that nothing prunes or deletes it. It needs `storage`.")
                @Pve("protected")
                @Nullable
                Boolean protection,
        @Doc(
                        "The notes of each backup, in which `{{cluster}}`, `{{guestname}}`, `{{node}}` and `{{vmid}}` are filled in. It needs `storage`.")
                @Pve(value = "notes-template", as = NotesTemplate.class)
                @Matches(value = Latin1.ONLY + "(?s).*", fix = "Use simpler characters" + Latin1.FIX)
                @Nullable
                String notesTemplate,
        @Doc("A note about the job.")
                @Pve(value = "comment", as = Meaning.Trimmed.class)
                @Marked
                @Matches(value = "\\s*[^\\r\\n]{0,460}\\s*", fix = "Use one line of at most 460 characters")
                @Nullable
                String comment,
        @Doc(
                        "How the result is reported. `auto` sends mail if there is a `mailTo`, and otherwise uses the notification system.")
                @Pve("notification-mode")
                @OneOf(
                        name = "BackupNotificationMode",
                        values = {"auto", "legacy-sendmail", "notification-system"})
                @Nullable
                String notificationMode,
        @Doc("The addresses or users that get the mail. Those that others add stay.")
                @Pve("mailto")
                @Members
                @Matches(
                        value = "[\\w+~-]+(\\.[\\w+~-]+)*(@[A-Za-z0-9-]+(\\.[A-Za-z0-9-]+)*)?",
                        fix = "Give one address or user name in each item")
                @Nullable
                List<String> mailTo,
        @Doc("When mail is sent.")
                @Pve("mailnotification")
                @OneOf(
                        name = "BackupMailNotification",
                        values = {"always", "failure"})
                @Nullable
                String mailNotification,
        @Doc("Limits how fast it reads, in KiB/s; 0 is no limit.") @Pve("bwlimit") @Range(min = 0) @Nullable
                Integer bandwidthLimitKib,
        @Doc("Its I/O priority under the BFQ scheduler, where 8 is idle.")
                @Pve("ionice")
                @Range(min = 0, max = 8)
                @Nullable
                Integer ioNice,
        @Doc("The number of zstd's threads; 0 uses half of the cores.") @Pve("zstd") @Range(min = 0) @Nullable
                Integer zstdThreads,
        @Doc("Uses pigz with this many threads in place of gzip; 1 uses half of the cores, and 0 uses gzip.")
                @Pve("pigz")
                @Range(min = 0)
                @Nullable
                Integer pigzThreads,
        @Doc("Limits on the work that it does at once.") @Nullable BackupPerformance performance,
        @Doc("Keeps a slow backup storage from slowing a VM's writes.") @Nullable BackupFleecing fleecing,
        @Doc("Files and folders of containers to leave out, as shell patterns.")
                @Pve(value = "exclude-path", as = Meaning.Lines.class)
                @Matches(
                        value = Latin1.ONLY + "\\S([^\\r\\n]*\\S)?",
                        fix = "Give one pattern in each item, with no space around it" + Latin1.FIX)
                @Nullable
                List<String> excludePaths,
        @Doc("Leaves out the temporary files and logs of containers; on by default.") @Pve("stdexcludes") @Nullable
                Boolean standardExcludes,
        @Doc("How a container's backup to Proxmox Backup Server finds changed files.")
                @Pve("pbs-change-detection-mode")
                @OneOf(
                        name = "BackupChangeDetection",
                        values = {"legacy", "data", "metadata"})
                @Nullable
                String pbsChangeDetectionMode,
        @Doc("How long it waits for another backup on the node to end.") @Pve("lockwait") @Range(min = 0) @Nullable
                Integer lockWaitMinutes,
        @Doc("How long it waits for a guest to stop.") @Pve("stopwait") @Range(min = 0) @Nullable
                Integer stopWaitMinutes,
        @Doc("Stops the backup that is running on the node, if there is one.") @Pve("stop") @Nullable
                Boolean stopRunning,
        @Doc("Writes nothing to the standard output.") @Pve("quiet") @Nullable Boolean quiet,
        @Doc("A hook script on the nodes. It needs the `root@pam` login.")
                @Pve(value = "script", as = Meaning.Trimmed.class)
                @Nullable
                String script,
        @Doc("A folder on the nodes for temporary files. It needs the `root@pam` login.")
                @Pve(value = "tmpdir", as = Meaning.Trimmed.class)
                @Nullable
                String tempDir,
        @Doc("A folder on the nodes that takes the backups, in place of `storage`. It needs the `root@pam` login.")
                @Pve(value = "dumpdir", as = Meaning.Trimmed.class)
                @Nullable
                String dumpDir) {
    static final String STORAGE_FIX = "Give the id of a storage, such as local";

    /** Proxmox spells no compression as 0, and takes 1 for lzo. */
    public record CompressionName() implements Meaning {
        @Override
        public String write(Value value) {
            return Meaning.super.write(value).replace("none", "0");
        }

        @Override
        public String canonical(String text) {
            return text.replace("0", "none").replace("1", "lzo");
        }

        @Override
        public String read(String text) {
            return canonical(text);
        }
    }

    /** Proxmox stores one line, in which a line break and a backslash are escaped. */
    public record NotesTemplate() implements Meaning {
        @Override
        public String write(Value value) {
            String text = new Meaning.Trimmed().write(value);
            return String.join("\\n", text.replace("\\", "\\\\").lines().toList());
        }

        @Override
        public String read(String text) {
            return Pattern.compile("\\\\([n\\\\])")
                    .matcher(text)
                    .replaceAll(escape -> escape.group(1).equals("n") ? "\n" : "\\\\");
        }
    }
}
