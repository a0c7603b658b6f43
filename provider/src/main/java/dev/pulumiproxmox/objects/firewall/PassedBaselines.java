package dev.pulumiproxmox.objects.firewall;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.pulumiproxmox.objects.Intent;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import dev.pulumiproxmox.objects.Parts;
import dev.pulumiproxmox.settings.Setting;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The baselines of the options that one Firewall has left set because another declares them, as after a rename.
 * Pulumi may have saved the other's state by then, so they wait in the comment of an alias until the options leave it too.
 */
record PassedBaselines(ObjectCall<FirewallArgs> call, FirewallScope scope) {
    static final Supplier<Parts> OPTIONS = Suppliers.memoize(() -> Parts.of(FirewallArgs.class, List.of()))::get;

    ObjectConfig earliest() {
        ObjectConfig baseline = call.intent().baseline();
        Set<String> dropped = keys(setting -> true);
        if (dropped.isEmpty()) return baseline;
        for (var option : Maps.filterKeys(alias().read(), dropped::contains).entrySet()) {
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
            alias().edit(options -> staying.forEach(key ->
                    options.put(key, Strings.nullToEmpty(intent.baseline().get(key)))));
        if (!restored.isEmpty() && !Collections.disjoint(alias().read().keySet(), restored)) {
            call.afterSave(late -> new PassedBaselines(late, scope).alias().edit(options -> options.keySet()
                    .removeAll(restored)));
        }
    }

    /** The keys of some of the options that the resource no longer declares. */
    private Set<String> keys(Predicate<Setting> chosen) {
        return OPTIONS.get().settings().stream()
                .filter(setting -> call.intent().drops(setting.path()) && chosen.test(setting))
                .map(setting -> setting.address().key())
                .collect(Collectors.toSet());
    }

    /** An empty text stands for an option that was not set. The name has the guest's id, so a clone's copy means nothing. */
    private OptionsAlias alias() {
        return new OptionsAlias(call, scope, OptionsAlias.nameFor(call), "Pulumi will restore these options: ");
    }
}
