package dev.pulumiproxmox.guest.create;

import dev.pulumiproxmox.guest.apply.GuestOperation;
import dev.pulumiproxmox.guest.config.LiveGuest;
import dev.pulumiproxmox.pve.GuestKind;
import dev.pulumiproxmox.pve.Listed;
import dev.pulumiproxmox.pve.PveException;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the running guests that a new one may be replacing. {@code pulumi up --replace} creates first and shows nothing of
 * the old guest, so one of the same name is taken for it.
 */
public final class Namesakes {
    private Namesakes() {}

    /** Those of this name, and the one with the id {@code predecessor}, which is 0 if it is not known. */
    public static <G extends LiveGuest<G>> Stream<G> running(
            GuestOperation<G> operation, String name, int predecessor) {
        Set<Integer> ids = new TreeSet<>(predecessor == 0 ? Set.of() : Set.of(predecessor));
        for (Listed.Node node :
                operation.cluster().nodes().get(operation.context()).values()) {
            try {
                if (node.online()) {
                    operation
                            .cluster()
                            .guestsOn(operation.kind(), node.name())
                            .get(operation.context())
                            .values()
                            .stream()
                            .filter(guest ->
                                    guest.name().equals(name) && guest.status().equals("running"))
                            .forEach(guest -> ids.add(guest.id()));
                }
            } catch (PveException.Unreachable down) {
                operation.context().progress("node " + node.name() + " does not answer");
            }
        }
        return ids.stream()
                .flatMap(id -> operation.reader().find(id).stream())
                .map(operation.reader()::withPower)
                .filter(LiveGuest::running);
    }

    /** What to tell of a value that the new guest shares with one of them. */
    public static String fix(GuestKind kind) {
        return "If this %1$s replaces that one, set the option deleteBeforeReplace. Otherwise change this value or the %1$s's name"
                .formatted(kind.noun());
    }
}
