package dev.pulumiproxmox.vm.agent;

import dev.pulumiproxmox.guest.args.WaitFor;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.vm.args.VmArgs;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Waits for a guest that has just started. */
public final class GuestWait {
    /** Applies when the resource has no {@code customTimeouts}. */
    private static final Duration DEFAULT_LIMIT = Duration.ofMinutes(15);

    private static final PropertyPath WAIT_FOR = PropertyPath.of("waitFor");

    private final GuestAgent agent;
    private final Duration limit;
    private final Retry retry;

    public GuestWait(GuestAgent agent, Call call) {
        this.agent = agent;
        this.limit = call.timeout().orElse(DEFAULT_LIMIT);
        this.retry = Retry.within(limit, Backoff.POLLING, agent.context());
    }

    public static WaitFor effective(VmArgs args) {
        boolean installsAgent = args.cloudInit() != null
                && Boolean.TRUE.equals(args.cloudInit().content().installGuestAgent());
        return Objects.requireNonNullElse(args.waitFor(), installsAgent ? WaitFor.IP : WaitFor.RUNNING);
    }

    /** Returns what the agent then reports, if there is one to ask. */
    public Optional<GuestAddresses> await(WaitFor wait, @Nullable String lastPrimary) {
        if (wait == WaitFor.NONE) {
            return Optional.empty();
        } else if (wait == WaitFor.RUNNING) {
            return agent.readAddresses(lastPrimary);
        } else if (!agent.vm().current().hasAgent()) {
            if (agent.vm().config().hasAgent()) {
                agent.context()
                        .warn("waitFor: the channel to the guest agent waits for a reboot, so nothing is waited for.");
            }
            return Optional.empty();
        }
        try {
            if (wait == WaitFor.CLOUD_INIT) {
                awaitCloudInit();
                return agent.readAddresses(lastPrimary);
            }
            return Optional.of(awaitAddress(wait, lastPrimary));
        } catch (PveException.Refused refused) {
            throw new UserError(
                    WAIT_FOR,
                    "the guest agent of VM " + agent.vm().id() + " cannot be asked: " + refused.reason(),
                    refused.forbidden()
                            ? "Grant that privilege, or set waitFor to running"
                            : "Allow it in the guest's agent, or set waitFor to ip");
        }
    }

    private GuestAddresses awaitAddress(WaitFor wait, @Nullable String lastPrimary) {
        while (true) {
            Optional<GuestAddresses> found = agent.addresses(lastPrimary);
            if (found.isPresent() && found.get().satisfy(wait)) {
                return found.get();
            }
            pause(
                    found.isEmpty()
                            ? silentAgent()
                            : "the guest agent to report an " + (wait == WaitFor.IP ? "IPv4" : "IPv6") + " address");
        }
    }

    private void awaitCloudInit() {
        while (true) {
            GuestAgent.FileReply reply = agent.read(CloudInitResult.FILE);
            CloudInitResult result = reply instanceof GuestAgent.FileReply.Content content
                    ? CloudInitResult.parse(content.text()).orElse(null)
                    : null;
            if (result != null && !result.errors().isEmpty()) {
                throw new UserError(
                        WAIT_FOR,
                        "cloud-init failed in VM " + agent.vm().id() + ": " + String.join("; ", result.errors()),
                        "Read /var/log/cloud-init-output.log in the guest. To run a mended seed, set cloudInit.rerunOnChange and rebootOnChange; to keep the guest as it is, set waitFor to running");
            } else if (result != null && result.sawSeed()) {
                return;
            } else if (result != null
                    || (reply instanceof GuestAgent.FileReply.Missing
                            && agent.read(CloudInitResult.DISABLED_FILE) instanceof GuestAgent.FileReply.Content)) {
                throw new UserError(
                        WAIT_FOR,
                        "cloud-init in VM " + agent.vm().id() + " never saw a seed, or is disabled",
                        "If the guest's kernel has no driver for the seed's slot, use cloudInit.delivery: disk and reboot it");
            }
            pause(reply instanceof GuestAgent.FileReply.Silent ? silentAgent() : "cloud-init to finish");
        }
    }

    private static String silentAgent() {
        return "the guest agent to answer (the guest must run qemu-guest-agent)";
    }

    private void pause(String waitingFor) {
        String subject = waitingFor + " in VM " + agent.vm().id();
        agent.context()
                .progress("waiting for %s (%ds of %ds)"
                        .formatted(subject, retry.elapsed().toSeconds(), limit.toSeconds()));
        retry.pause(subject);
        if (retry.isLast()) {
            throw new UserError(
                    "Timed out after %ds while waiting for %s. To allow more time, set the resource's customTimeouts option."
                            .formatted(limit.toSeconds(), subject));
        }
    }
}
