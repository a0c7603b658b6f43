package dev.pulumiproxmox.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares where a setting is stored in Proxmox. Its diff, its write and its read-back all follow from this. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Pve {
    /** A value of {@link #hotplug}: a running guest takes the change at once. */
    String ALWAYS = "always";

    /** A value of {@link #hotplug}: the change stays pending until the guest starts again. */
    String NEVER = "never";

    /** A key ({@code cores}), an option of a key ({@code cpu.flags}), or an option of this device ({@code .cache}). */
    String value();

    /** The value that Proxmox assumes when the setting is absent. */
    String unset() default "";

    /** The value that a new property string gets when the program declares none. */
    String initial() default "";

    /** How the value is spelt in Proxmox, and which spellings mean the same. */
    Class<? extends Meaning> as() default Meaning.Plain.class;

    /** True if the setting keeps its live value when it is removed from the program. */
    boolean kept() default false;

    /** True if the value is fixed when the volume is created, so it can neither change nor return to a baseline. */
    boolean fixed() default false;

    /** True if the setting is an output even while it is unset. */
    boolean shown() default false;

    /** The buses that have this option, as a regular expression. */
    String buses() default ".*";

    /**
     * The privilege that Proxmox requires to write the key. An option may leave it out, and then shares that of its key
     * or its {@link Device}. Only {@code root@pam} may write a key that has none.
     */
    String privilege() default "";

    /**
     * When a running guest takes a change: {@link #ALWAYS}, {@link #NEVER}, or the name of the hot-plug feature that
     * must be enabled. The default is {@link Device#optionHotplug} for an option of a device, and otherwise never.
     */
    String hotplug() default "";
}
