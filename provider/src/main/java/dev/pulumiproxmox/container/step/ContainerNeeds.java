package dev.pulumiproxmox.container.step;

import org.jspecify.annotations.Nullable;

/** Takes what the steps of a plan need of the token. */
public interface ContainerNeeds {
    /** A privilege on the container itself. */
    void privilege(String name);

    /** The right to make or grow a volume on a storage. */
    void diskSpace(String storage);

    /** The right to add members to a pool, and to remove them. */
    void pool(String name);

    /** The rights to set a key, or with null to delete it. */
    void write(String key, @Nullable String text);
}
