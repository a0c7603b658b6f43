package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Setting;
import dev.pulumiproxmox.settings.Spellings;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A list that has {@link Members}. */
record MembersPart(Setting setting) implements Part {
    @Override
    public PropertyPath path() {
        return setting.path();
    }

    @Override
    public ObjectConfig apply(ObjectConfig live, Declaration declaration) {
        Set<String> members = membersOf(live);
        Set<String> baseline = membersOf(declaration.baseline());
        declaration.earlier().stream()
                .flatMap(MembersPart::items)
                .filter(member -> !baseline.contains(member))
                .forEach(members::remove);
        Stream.ofNullable(declaration.declared()).flatMap(MembersPart::items).forEach(members::add);
        return members.equals(membersOf(live)) ? live : live.with(key(), String.join(",", members));
    }

    @Override
    public @Nullable Value read(ObjectConfig live) {
        return setting.read(String.join(",", membersOf(live)));
    }

    @Override
    public Value drifted(Value declared, ObjectConfig live) {
        Set<String> members = membersOf(live);
        return new Value.Items(declared.children().values().stream()
                .filter(item -> members.contains(Spellings.plain(item)))
                .toList());
    }

    private String key() {
        return setting.address().key();
    }

    private Set<String> membersOf(ObjectConfig config) {
        return new TreeSet<>(config.words(key()));
    }

    private static Stream<String> items(Value list) {
        return list.children().values().stream().map(Spellings::plain);
    }
}
