package dev.pulumiproxmox.objects;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A property that is part of the object's identity. A change to it is a replacement. On the record of an {@link Entries}
 * list, it is also a setting, by which the entry is recognised.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Id {
    /** True if the provider chooses a text when the program gives none. The object then keeps the one that it has. */
    boolean generated() default false;
}
