package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Joiner;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.Backoff;
import dev.pulumiproxmox.pve.PveException;
import dev.pulumiproxmox.pve.Retry;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An alias whose comment lists options of a firewall, for resources that cannot read each other's state. It exists only
 * while it lists one.
 *
 * @param heading the start of the comment
 */
record OptionsAlias(ObjectCall<?> call, FirewallScope scope, String name, String heading) {
    private static final int ATTEMPTS = 5;
    private static final Pattern OPTION = Pattern.compile("(\\w+)=(\\S*)");

    /** What the names of a firewall's aliases start with. */
    static String nameFor(ObjectCall<?> call) {
        return "pulumi-" + call.id().replace('/', '-');
    }

    static Map<String, String> optionsIn(String comment) {
        Map<String, String> options = new TreeMap<>();
        OPTION.matcher(comment).results().forEach(found -> options.put(found.group(1), found.group(2)));
        return options;
    }

    Map<String, String> read() {
        return optionsIn(aliases()
                .flatMap(path -> call.find(ApiRequest.get("read the alias " + name, path.resolve(name))))
                .map(alias -> alias.path("comment").asText())
                .orElse(""));
    }

    void edit(Consumer<Map<String, String>> change) {
        aliases().ifPresent(path -> call.inTurn(scope.lock(), () -> edit(path, change)));
    }

    private Map<String, String> edit(ApiPath aliases, Consumer<Map<String, String>> change) {
        Retry retry = Retry.upTo(ATTEMPTS, Backoff.RANDOM, call.context());
        while (true) {
            Map<String, String> before = read();
            Map<String, String> options = new TreeMap<>(before);
            change.accept(options);
            try {
                if (!options.equals(before)) write(aliases, before.isEmpty(), options);
                return options;
            } catch (PveException.OutcomeUnknown lost) {
                if (retry.isLast()) throw lost;
                retry.pause("Proxmox to change the alias " + name);
            }
        }
    }

    private void write(ApiPath aliases, boolean isNew, Map<String, String> options) {
        String purpose = "note options of the " + call.name() + " in the alias " + name;
        if (options.isEmpty()) {
            call.remove(ApiRequest.delete(purpose, aliases.resolve(name)));
            return;
        }
        ApiRequest request = isNew
                ? ApiRequest.post(purpose, aliases).with("name", name)
                : ApiRequest.put(purpose, aliases.resolve(name));
        call.send(request.with("cidr", "0.0.0.0")
                .with(
                        "comment",
                        heading + Joiner.on(' ').withKeyValueSeparator('=').join(options)));
    }

    /** A node has no aliases, so it uses the cluster's if the login may. */
    private Optional<ApiPath> aliases() {
        boolean mayWrite = scope.node() == null
                || Stream.of("Sys.Audit", "Sys.Modify")
                        .allMatch(privilege -> call.preflight().permissions().has("/", privilege));
        return FirewallScope.ofGuestOrCluster(scope.vmId())
                .find(call)
                .filter(path -> mayWrite)
                .map(path -> path.resolve("aliases"));
    }
}
