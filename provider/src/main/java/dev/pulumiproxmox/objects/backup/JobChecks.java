package dev.pulumiproxmox.objects.backup;

import dev.pulumiproxmox.protocol.model.Problems;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The checks of a backup job that involve several inputs. They send no request. */
record JobChecks(Props<BackupJobArgs> inputs, Problems problems) {
    private static final Pattern VARIABLE = Pattern.compile("\\{\\{(?!(cluster|guestname|node|vmid)}})[^\\s{}]+}}");
    private static final int LONGEST_NOTES = 1024;
    private static final PropertyPath ALL = PropertyPath.of("all");
    private static final PropertyPath STORAGE = PropertyPath.of("storage");
    private static final PropertyPath NOTES = PropertyPath.of("notesTemplate");

    static void check(Props<BackupJobArgs> inputs, Problems problems) {
        JobChecks checks = new JobChecks(inputs, problems);
        checks.checkSelection();
        checks.checkStorages();
        checks.checkRetention();
        checks.checkNotes();
    }

    private void checkSelection() {
        BackupJobArgs args = inputs.value();
        boolean all = Boolean.TRUE.equals(args.all()) || inputs.has(BackupJobApi.EXCLUDE);
        List<PropertyPath> ways = Stream.concat(
                        Stream.of(BackupJobApi.VM_IDS, PropertyPath.of("pool")).filter(inputs::has),
                        Stream.of(inputs.has(BackupJobApi.EXCLUDE) ? BackupJobApi.EXCLUDE : ALL)
                                .filter(path -> all))
                .toList();
        if (ways.isEmpty() && !inputs.isUnknown(ALL)) {
            problems.error(BackupJobApi.VM_IDS, "the job selects no guests", "Set vmIds, pool, or all: true");
        } else if (ways.size() > 1) {
            problems.error(
                    ways.get(1),
                    "the job selects its guests by " + ways.get(0) + " already",
                    "Keep one, or make two jobs");
        } else if (inputs.has(BackupJobApi.EXCLUDE) && Boolean.FALSE.equals(args.all())) {
            problems.error(ALL, "exclude means every other guest", "Remove one of the two");
        }
        if (new Value.Items(List.of()).equals(inputs.at(BackupJobApi.VM_IDS))) {
            problems.error(BackupJobApi.VM_IDS, "Proxmox keeps no job without a guest", "Add one, or remove the job");
        }
    }

    private void checkStorages() {
        Stream.of(PropertyPath.of("protection"), NOTES)
                .filter(path -> inputs.has(path) && !inputs.has(STORAGE))
                .forEach(
                        path -> problems.error(path, "Proxmox takes this only together with a storage", "Set storage"));
        if (inputs.has(STORAGE) && inputs.has(PropertyPath.of("dumpDir"))) {
            problems.error(PropertyPath.of("dumpDir"), "the backups go to the storage already", "Keep one of the two");
        }
        PropertyPath fleecingStorage = PropertyPath.of("fleecing", "storage");
        if (new Value.Bool(true).equals(inputs.at(PropertyPath.of("fleecing", "enabled")))
                && !inputs.has(fleecingStorage)) {
            problems.error(fleecingStorage, "fleecing needs a storage", "Give a local one, such as local-lvm");
        }
    }

    private void checkRetention() {
        PropertyPath path = PropertyPath.of("retention");
        Value retention = inputs.at(path);
        if (retention == null || retention.hasUnknown() || retention.children().isEmpty()) return;
        Map<String, Value> options = retention.children();
        boolean keepsAll = new Value.Bool(true).equals(options.get("keepAll"));
        boolean counts =
                options.values().stream().anyMatch(count -> count instanceof Value.Num number && number.value() > 0);
        if (keepsAll && counts) {
            problems.error(path.child("keepAll"), "it cannot be combined with a count", "Remove one of the two");
        } else if (!keepsAll && !counts) {
            problems.error(path, "it would keep no backup", "Set a count above 0, or keepAll: true");
        }
    }

    private void checkNotes() {
        if (!(inputs.at(NOTES) instanceof Value.Text notes)) return;
        VARIABLE.matcher(notes.value())
                .results()
                .forEach(variable -> problems.error(
                        NOTES,
                        "Proxmox has no variable " + variable.group(),
                        "Use {{cluster}}, {{guestname}}, {{node}} or {{vmid}}"));
        if (new BackupJobArgs.NotesTemplate().write(notes).length() > LONGEST_NOTES) {
            problems.error(NOTES, "Proxmox takes at most " + LONGEST_NOTES + " characters", "Shorten it");
        }
    }
}
