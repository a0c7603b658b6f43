package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.pulumiproxmox.objects.Intent;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.Parts;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.settings.Setting;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The baselines of the options that one Firewall has left set because another declares them, as after a rename.
 * Pulumi may have saved the other's state by then, so they wait in the comment of an alias until the options leave it too.
 */
record PassedBaselines(ObjectCall<FirewallArgs> call, FirewallScope scope) {
    private static final String TEXT = "Pulumi will restore these options: ";
    private static final Pattern OPTION = Pattern.compile("(\\w+)=(\\S*)");
    private static final Supplier<Parts> OPTIONS =
            Suppliers.memoize(() -> Parts.of(FirewallArgs.class, List.of()))::get;

    ObjectConfig earliest() {
        ObjectConfig baseline = call.intent().baseline();
        Set<String> dropped = keys(setting -> true);
        if (dropped.isEmpty()) return baseline;
        for (var option : Maps.filterKeys(read(), dropped::contains).entrySet()) {
            baseline = baseline.with(option.getKey(), option.getValue());
        }
        return baseline;
    }

    /** Passes on the options that stay, and forgets the restored ones once no failed run can need them again. */
    void finish() {
        Intent intent = call.intent();
        Set<String> staying = keys(
                setting -> intent.ignored().contains(setting.path()) && intent.hasChanged(setting, intent.baseline()));
        Set<String> restored = Sets.difference(keys(setting -> true), staying);
        if (!staying.isEmpty())
            edit(options -> staying.forEach(key ->
                    options.put(key, Strings.nullToEmpty(intent.baseline().get(key)))));
        if (!restored.isEmpty() && !Collections.disjoint(read().keySet(), restored)) {
            call.afterSave(late -> new PassedBaselines(late, scope)
                    .edit(options -> options.keySet().removeAll(restored)));
        }
    }

    /** The keys of some of the options that the resource no longer declares. */
    private Set<String> keys(Predicate<Setting> chosen) {
        return OPTIONS.get().settings().stream()
                .filter(setting -> call.intent().drops(setting.path()) && chosen.test(setting))
                .map(setting -> setting.address().key())
                .collect(Collectors.toSet());
    }

    /** An empty text stands for an option that was not set. */
    private Map<String, String> read() {
        Map<String, String> options = new TreeMap<>();
        aliases()
                .flatMap(path -> call.find(ApiRequest.get("read the alias " + name(), path.resolve(name()))))
                .ifPresent(alias -> OPTION.matcher(alias.path("comment").asText())
                        .results()
                        .forEach(found -> options.put(found.group(1), found.group(2))));
        return options;
    }

    private void edit(Consumer<Map<String, String>> change) {
        aliases()
                .ifPresent(path -> call.inTurn(scope.lock(), () -> {
                    Map<String, String> before = read();
                    Map<String, String> options = new TreeMap<>(before);
                    change.accept(options);
                    if (!options.equals(before)) write(path, before.isEmpty(), options);
                    return options;
                }));
    }

    private void write(ApiPath aliases, boolean isNew, Map<String, String> options) {
        String purpose = "keep the earlier options of the " + call.name();
        if (options.isEmpty()) {
            call.remove(ApiRequest.delete(purpose, aliases.resolve(name())));
            return;
        }
        ApiRequest request = isNew
                ? ApiRequest.post(purpose, aliases).with("name", name())
                : ApiRequest.put(purpose, aliases.resolve(name()));
        call.send(request.with("cidr", "0.0.0.0")
                .with(
                        "comment",
                        TEXT + Joiner.on(' ').withKeyValueSeparator('=').join(options)));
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

    /** It has the guest's id, so the copy that a clone inherits means nothing. */
    private String name() {
        return "pulumi-" + call.id().replace('/', '-');
    }
}
