package dev.pulumiproxmox.protocol.model;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The pattern that the keys of a map must match. They are lower-cased first. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Keys {
    String value();

    /** What to write instead, as in "Use net0 to net31". */
    String fix();
}
