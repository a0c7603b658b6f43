package dev.pulumiproxmox.vm.args;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Where a setting stands in a VM's configuration. Diff, write and read-back all follow from it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Pve {
    /** A key ({@code cores}), an option of a key ({@code cpu.flags}), or an option of this device ({@code .cache}). */
    String value();

    /** What Proxmox takes an absent value to mean. */
    String unset() default "";

    /** What a new property string gets when the program does not say. */
    String initial() default "";

    Meaning as() default Meaning.PLAIN;

    /** Keeps its live value when it leaves the program. */
    boolean kept() default false;

    /** Baked into the volume when that is created, so it can neither change nor return to a baseline. */
    boolean fixed() default false;

    /** An output even while it is unset. */
    boolean shown() default false;

    /** The buses that have this option, as a regular expression. */
    String on() default ".*";
}
