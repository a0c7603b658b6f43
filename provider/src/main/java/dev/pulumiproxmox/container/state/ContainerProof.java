package dev.pulumiproxmox.container.state;

import dev.pulumiproxmox.container.config.ContainerConfig;
import dev.pulumiproxmox.container.config.IdentityLine;
import dev.pulumiproxmox.container.config.LiveContainer;
import dev.pulumiproxmox.guest.state.GuestHistory;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.settings.Address;
import dev.pulumiproxmox.settings.Declared;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What tells a container from any other that takes its id. An administrator's edit can remove the identity line or change
 * the MAC addresses, so either is enough, and the task logs decide a doubt. It is part of the released state format.
 *
 * @param line its {@link IdentityLine}; null for an imported container that had none
 * @param macs the MAC addresses that the program does not declare, and so that no other container would get
 * @param tasks the {@link GuestHistory#latestTasks} when it was last created, updated or imported
 */
public record ContainerProof(@Nullable String line, List<String> macs, List<String> tasks) {
    /** The proof of a container that the provider reads for the first time. */
    public static ContainerProof meeting(ContainerConfig config) {
        return new ContainerProof(config.get(IdentityLine.KEY), List.of(), List.of());
    }

    /** The proof after a read of the container, under the program that declares {@code declared}. */
    public ContainerProof seeing(ContainerConfig config, Declared declared) {
        Map<String, String> chosen = new TreeMap<>(config.macAddresses());
        chosen.entrySet().removeIf(nic -> nic.getValue().equals(declared.text(new Address(nic.getKey(), "hwaddr"))));
        return new ContainerProof(line, List.copyOf(chosen.values()), tasks);
    }

    public ContainerProof withTasks(List<String> latest) {
        return new ContainerProof(line, macs, latest);
    }

    /** Whether the container shows the line or one of the MAC addresses, and no other creation's line. */
    boolean isShownBy(LiveContainer container) {
        return !hasOtherLine(container) && (hasLine(container) || hasMac(container));
    }

    /**
     * Whether this is the container. It fails if that cannot be told, since either answer could then lose one.
     *
     * @param last the container as state remembers it
     */
    public boolean identifies(LiveContainer container, LiveContainer last, GuestHistory history) {
        if (hasOtherLine(container)) {
            return false;
        } else if (hasMac(container) || (hasLine(container) && macs.isEmpty())) {
            return true;
        }
        GuestHistory.Fate fate = history.since(tasks);
        if (fate == GuestHistory.Fate.DESTROYED || hasLine(container)) {
            return fate != GuestHistory.Fate.DESTROYED;
        }
        boolean sameName =
                Objects.equals(container.config().get("hostname"), last.config().get("hostname"));
        if (fate == GuestHistory.Fate.KEPT && (sameName || !tasks.isEmpty())) {
            return true;
        } else if (!sameName && !macs.isEmpty() && last.config().has(IdentityLine.KEY)) {
            return false;
        }
        throw new UserError(
                ("%s has neither the identity line in its notes nor a MAC address that state knows, and the task logs do not show whether it "
                                + "was made anew, so it is left alone. Run again with Sys.Audit on every node, and every node online. "
                                + "Or take the resource out of state with `pulumi state delete`, and import the container if it is yours.")
                        .formatted(container.capitalTitle()));
    }

    private boolean hasLine(LiveContainer container) {
        return line != null && line.equals(container.config().get(IdentityLine.KEY));
    }

    private boolean hasOtherLine(LiveContainer container) {
        return container.config().has(IdentityLine.KEY) && !hasLine(container);
    }

    private boolean hasMac(LiveContainer container) {
        return Stream.of(container.config(), container.current())
                .anyMatch(config ->
                        !Collections.disjoint(macs, config.macAddresses().values()));
    }
}
