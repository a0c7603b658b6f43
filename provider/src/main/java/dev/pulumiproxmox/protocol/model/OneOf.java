package dev.pulumiproxmox.protocol.model;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A closed set of texts that no Java code branches on. Any letter case is accepted. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface OneOf {
    /** The name of the enum type in the schema. */
    String name();

    String[] values();

    /** The names of the values in the SDKs. They are needed only if a value starts with a digit. */
    String[] members() default {};
}
