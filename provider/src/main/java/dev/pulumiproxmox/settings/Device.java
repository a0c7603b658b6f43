package dev.pulumiproxmox.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares a device, or a map of devices by slot. Each has a key of its own, and exists while the program declares it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Device {
    /** The key of a single device. A map leaves this out, because its {@code @Keys} names the slots. */
    String value() default "";

    /** The privilege that Proxmox requires to write the device. Only {@code root@pam} may write one that has none. */
    String privilege() default "";

    /** When a running guest takes the addition or removal of the device. See {@link Pve#hotplug}. */
    String hotplug() default Pve.NEVER;

    /** The rule for each option that declares none. By default it is the same as {@link #hotplug}. */
    String optionHotplug() default "";
}
