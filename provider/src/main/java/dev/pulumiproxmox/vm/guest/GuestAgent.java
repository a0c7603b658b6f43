package dev.pulumiproxmox.vm.guest;

import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveApi;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Watch;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The QEMU guest agent of one running VM. An agent that does not answer is no error: a guest may be booting. */
public record GuestAgent(PveApi api, Watch watch, LiveVm vm) {
    /** What came of asking for a file. */
    sealed interface FileReply {
        record Silent() implements FileReply {}

        record Missing() implements FileReply {}

        record Content(String text) implements FileReply {}
    }

    /** The guest's addresses if it tells them at once, without minding why not. */
    public Optional<GuestAddresses> glance(@Nullable String lastPrimary) {
        try {
            return vm.running() && vm.current().hasAgent() ? addresses(lastPrimary) : Optional.empty();
        } catch (PveException.Refused forbidden) {
            return Optional.empty();
        }
    }

    /** @throws PveException.Refused only if we may not ask */
    Optional<GuestAddresses> addresses(@Nullable String lastPrimary) {
        try {
            List<GuestInterface> interfaces = api.get(watch, request("network-get-interfaces"))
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
            return new FileReply.Content(api.get(watch, request("file-read").with("file", file))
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

    private ApiRequest request(String command) {
        return ApiRequest.get("ask the guest agent of VM " + vm.id(), ApiPath.vm(vm.node(), vm.id(), "agent", command));
    }
}
