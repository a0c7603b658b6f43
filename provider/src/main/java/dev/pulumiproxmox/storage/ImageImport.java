package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.config.Preflight;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.VolumeId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An image that is already on a storage, with the inputs that a person would write for it. */
record ImageImport(ImageInputs inputs, FileState state) {
    private static final Pattern ID = Pattern.compile("(?:([^/:]+)/)?([a-zA-Z][\\w.-]*):(iso|import|vztmpl)/([^/]+)");

    static Optional<ImageImport> find(String id, Preflight checks, Call call) {
        Matcher parts = ID.matcher(id.strip());
        if (!parts.matches()) {
            throw new UserError(
                    "\"" + id + "\" is not an image's id. Give its file id, such as local:import/debian.qcow2, "
                            + "local:iso/debian.iso or local:vztmpl/debian.tar.zst, with pve1/ in front for the copy on one node.");
        }
        VolumeId file = VolumeId.file(parts.group(2), parts.group(3), parts.group(4));
        String node = parts.group(1);
        var survey = new FileFinder(checks, file);
        List<String> candidates = survey.nodesWithStorage();
        if (node != null) checks.node(PropertyPath.ROOT, node);
        checks.needAny("/storage/" + file.storage(), "Datastore.Audit", "Datastore.AllocateSpace");
        checks.report(call);
        Map<String, Long> sizes = survey.copies(candidates.stream()
                .filter(name -> node == null || name.equals(node))
                .toList());
        if (sizes.isEmpty()) return Optional.empty();
        if (sizes.values().stream().distinct().count() > 1) {
            throw new UserError("The nodes " + String.join(", ", sizes.keySet())
                    + " have different files under the name " + file + ". Import one node's, as in "
                    + sizes.keySet().iterator().next() + "/" + file + ".");
        }
        boolean shared = checks.storage(
                        FileLocator.STORAGE, sizes.keySet().iterator().next(), file.storage(), file.content())
                .orElseThrow()
                .shared();
        if (shared) sizes = survey.copies(candidates);
        FileState state = FileState.of(file, shared, sizes, false);
        var placement = new FilePlacement(file.storage(), state.nodes().equals(candidates) ? null : state.nodes());
        var plain = new ImageInputs(null, null, null, null, null, file.fileName(), placement);
        return Optional.of(new ImageImport(
                plain.content().equals(file.content())
                        ? plain
                        : new ImageInputs(null, null, null, null, file.content(), file.fileName(), placement),
                state));
    }
}
