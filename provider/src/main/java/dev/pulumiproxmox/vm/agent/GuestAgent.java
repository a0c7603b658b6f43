package dev.pulumiproxmox.vm.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.guest.config.GuestAddresses;
import dev.pulumiproxmox.guest.config.GuestInterface;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.CallContext;
import dev.pulumiproxmox.pve.PveApi;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The QEMU guest agent of one running VM. An agent that does not answer is no error: a guest may be booting. */
public record GuestAgent(PveApi api, CallContext context, LiveVm vm) {
    private static final Duration LONGEST_SCRIPT = Duration.ofMinutes(2);

    /** What came of asking for a file. */
    sealed interface FileReply {
        record Silent() implements FileReply {}

        record Missing() implements FileReply {}

        record Content(String text) implements FileReply {}
    }

    /** The guest's addresses if it tells them at once, without minding why not. */
    public Optional<GuestAddresses> readAddresses(@Nullable String lastPrimary) {
        try {
            return vm.running() && vm.current().hasAgent() ? addresses(lastPrimary) : Optional.empty();
        } catch (PveException.Refused forbidden) {
            return Optional.empty();
        }
    }

    /** @throws PveException.Refused only if we may not ask */
    Optional<GuestAddresses> addresses(@Nullable String lastPrimary) {
        try {
            List<GuestInterface> interfaces = api.get(context, request("network-get-interfaces"))
                    .path("result")
                    .valueStream()
                    .map(nic -> new GuestInterface(
                            nic.path("name").asText(),
                            nic.path("hardware-address").asText().toUpperCase(Locale.ROOT),
                            nic.path("ip-addresses")
                                    .valueStream()
                                    .map(address -> address.path("ip-address").asText())
                                    .toList()))
                    .toList();
            return Optional.of(GuestAddresses.reported(interfaces, vm.current().macAddresses(), lastPrimary));
        } catch (PveException.Refused refused) {
            if (refused.status() < 500) throw refused;
            return Optional.empty();
        } catch (PveException.Unreachable busy) {
            return Optional.empty();
        }
    }

    /** @throws PveException.Refused only if we may not ask, or the agent will not read files */
    FileReply read(String file) {
        try {
            return new FileReply.Content(api.get(context, request("file-read").with("file", file))
                    .path("content")
                    .asText());
        } catch (PveException.Refused refused) {
            // Fedora and RHEL block the agent's file commands, by its own settings or by SELinux.
            if (refused.status() < 500
                    || Stream.of("has been disabled", "is not allowed", "Permission denied")
                            .anyMatch(refused::says)) {
                throw refused;
            }
            return refused.says("No such file") ? new FileReply.Missing() : new FileReply.Silent();
        } catch (PveException.Unreachable busy) {
            return new FileReply.Silent();
        }
    }

    /** A file's text, if the agent gives it, without minding why not. */
    public Optional<String> tryRead(String file) {
        try {
            return read(file) instanceof FileReply.Content content ? Optional.of(content.text()) : Optional.empty();
        } catch (PveException.Refused forbidden) {
            return Optional.empty();
        }
    }

    /** In this boot, and with a seed. */
    public boolean hasCloudInitFinished() {
        return tryRead(CloudInitResult.FILE)
                .flatMap(CloudInitResult::parse)
                .filter(CloudInitResult::sawSeed)
                .isPresent();
    }

    public boolean isCloudInitDisabled() {
        return tryRead(CloudInitResult.DISABLED_FILE).isPresent();
    }

    /**
     * Runs an ASCII script as root, and returns why it failed, if it did. It goes to the shell's standard input, so it
     * shows in no list of processes, and Proxmox starts no task that could log it.
     */
    public Optional<String> runScript(String purpose, String script) {
        try {
            context.progress(purpose);
            long process = api.write(
                            context,
                            ApiRequest.post(purpose, ApiPath.vm(vm.node(), vm.id(), "agent", "exec"))
                                    .with("command", "/bin/sh")
                                    .with("input-data", script))
                    .path("pid")
                    .asLong();
            Retry retry = Retry.within(LONGEST_SCRIPT, Backoff.POLLING, context);
            while (!retry.isLast()) {
                JsonNode status = api.get(context, request("exec-status").with("pid", process));
                if (status.path("exited").asBoolean()) {
                    return status.path("exitcode").asInt(-1) == 0
                            ? Optional.empty()
                            : Optional.of(status.path("err-data")
                                    .asText()
                                    .strip()
                                    .lines()
                                    .reduce((earlier, last) -> last)
                                    .orElse("the script failed"));
                }
                retry.pause("the guest agent to " + purpose);
            }
            return Optional.of("the script has not ended after " + LONGEST_SCRIPT.toSeconds() + "s");
        } catch (PveException.Refused | PveException.Unreachable | PveException.OutcomeUnknown failure) {
            return Optional.of(failure.reason());
        }
    }

    private ApiRequest request(String command) {
        return ApiRequest.get("ask the guest agent of VM " + vm.id(), ApiPath.vm(vm.node(), vm.id(), "agent", command));
    }
}
