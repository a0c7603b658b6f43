package dev.pulumiproxmox.objects;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A list of records that is owned entry by entry, and within an entry setting by setting. Its order does not matter. An
 * entry is recognised by its settings that have {@link Id}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Entries {
    /** The key of the list in {@link ObjectConfig#entries}. */
    String value();
}
