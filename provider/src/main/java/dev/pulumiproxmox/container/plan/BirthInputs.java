package dev.pulumiproxmox.container.plan;

import dev.pulumiproxmox.cloudinit.SshKeys;
import dev.pulumiproxmox.container.args.ContainerArgs;
import dev.pulumiproxmox.container.check.ContainerLogin;
import dev.pulumiproxmox.guest.plan.Stage;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The inputs that Proxmox takes only when it creates a container. An edit of one is a change and a warning, and does nothing. */
public final class BirthInputs {
    private static final PropertyPath UNPRIVILEGED = PropertyPath.of("unprivileged");
    private static final String FILE_ID = "fileId";
    private static final String CLONE_FROM = "cloneFrom";

    private BirthInputs() {}

    /** What state remembers of a create. The keys and the password stay out of it. */
    static Map<String, String> sources(ContainerArgs args) {
        Map<String, String> sources = new TreeMap<>(Map.of(FILE_ID, "", CLONE_FROM, ""));
        sources.replaceAll((name, none) -> declared(args).getOrDefault(name, none));
        return sources;
    }

    /** Whether an unknown at this path is an input that an imported container never had, and so cannot be a change. */
    public static boolean isNewToImport(DesiredContainer desired, PropertyPath unknown) {
        String name = unknown.steps().get(0);
        return Set.of(FILE_ID, CLONE_FROM, "sshKeys", "password").contains(name)
                && desired.memory().isImported()
                && !desired.previous().has(PropertyPath.of(name));
    }

    static void plan(ContainerDraft draft) {
        DesiredContainer desired = draft.desired();
        planPrivilege(draft);
        if (desired.stage() == Stage.NOT_CREATED) return;
        Map<String, String> last = declared(desired.previous().value());
        declared(desired.args()).forEach((name, text) -> {
            PropertyPath path = PropertyPath.of(name);
            if (desired.inputs().isUnknown(path) || desired.isFrozen(path)) return;
            String initial = desired.memory().sources().get(name);
            String before = last.getOrDefault(
                    name, desired.memory().isImported() ? text : Objects.requireNonNullElse(initial, ""));
            boolean edited = !before.equals(text);
            if (edited) desired.previous().differences(desired.inputs(), path).forEach(draft::change);
            // Clones of a stale template would be stale too, so that warning repeats.
            boolean stale = initial == null ? edited : !initial.equals(text);
            if (stale && (edited || draft.live().config().isTemplate())) {
                warn(
                        draft,
                        path,
                        name.equals(FILE_ID) || name.equals(CLONE_FROM)
                                ? "keeps the volumes that it has"
                                : "keeps the login that it has");
            }
        });
    }

    private static void planPrivilege(ContainerDraft draft) {
        DesiredContainer desired = draft.desired();
        boolean unprivileged = draft.live().config().isUnprivileged();
        if (!desired.is(UNPRIVILEGED, !unprivileged)) return;
        String state = unprivileged ? "unprivileged" : "privileged";
        if (desired.stage() == Stage.NOT_CREATED) {
            draft.refuse(
                    UNPRIVILEGED,
                    "the source is " + state + ", and so is every clone of it",
                    "Remove unprivileged, or create the container from a fileId");
        } else {
            if (desired.isEdited(UNPRIVILEGED)) draft.change(UNPRIVILEGED);
            warn(draft, UNPRIVILEGED, "stays " + state);
        }
    }

    private static void warn(ContainerDraft draft, PropertyPath path, String consequence) {
        draft.warn(
                path,
                "it is used only when the container is created, so "
                        + draft.live().title() + " " + consequence,
                "To rebuild it, and lose its volumes, list " + path
                        + " in the replaceOnChanges option or run `pulumi up --replace '"
                        + draft.desired().urn() + "'`");
    }

    private static Map<String, String> declared(ContainerArgs args) {
        Map<String, String> texts = new TreeMap<>();
        Optional.ofNullable(args.fileId()).ifPresent(file -> texts.put(FILE_ID, file));
        Optional.ofNullable(args.cloneFrom()).ifPresent(source -> texts.put(CLONE_FROM, source.describe()));
        Optional.ofNullable(args.password())
                .ifPresent(password -> texts.put("password", ContainerLogin.password(password)));
        Optional.ofNullable(args.sshKeys())
                .ifPresent(keys -> texts.put("sshKeys", Spellings.sorted(SshKeys.normalize(keys))));
        return texts;
    }
}
