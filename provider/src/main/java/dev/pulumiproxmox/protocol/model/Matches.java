package dev.pulumiproxmox.protocol.model;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The pattern that a text, or each text in a list, must match. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Matches {
    String value();

    /** What to write instead, as in "Use letters and digits". */
    String fix();

    /** Whether spaces around the text are part of it. */
    boolean keepsSpaces() default false;
}
