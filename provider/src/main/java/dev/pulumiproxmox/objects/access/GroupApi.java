package dev.pulumiproxmox.objects.access;

import dev.pulumiproxmox.config.ObjectName;
import dev.pulumiproxmox.objects.EndpointApi;
import dev.pulumiproxmox.objects.ObjectCall;
import dev.pulumiproxmox.objects.ObjectConfig;
import java.util.List;
import java.util.Optional;

/** Groups. Their members belong to the users' own resources. */
final class GroupApi extends EndpointApi<GroupArgs> {
    private static final String MEMBERS = "members";

    GroupApi() {
        super(GroupArgs.class);
    }

    @Override
    public Optional<ObjectConfig> read(ObjectCall<GroupArgs> call) {
        return super.read(call).map(group -> group.with(MEMBERS, null));
    }

    @Override
    public void delete(ObjectCall<GroupArgs> call, ObjectConfig live) {
        new AccessLists(call).warnOfGrantsTo("group");
        super.delete(call, live);
    }

    /** This also keeps a group of the provider's own user. */
    @Override
    public List<String> users(ObjectCall<GroupArgs> call) {
        return super.read(call).stream()
                .flatMap(group -> group.words(MEMBERS).stream())
                .sorted()
                .map(member -> "the " + ObjectName.user(member))
                .toList();
    }

    @Override
    public String lock(GroupArgs args) {
        return AccessLists.LOCK;
    }
}
