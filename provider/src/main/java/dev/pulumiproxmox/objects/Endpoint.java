package dev.pulumiproxmox.objects;

import dev.pulumiproxmox.config.ObjectName;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Where Proxmox keeps the objects of a record, for {@link EndpointApi}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Endpoint {
    /** The noun for messages and for {@link ObjectName}, such as {@code group}. */
    String kind();

    /** The collection, such as {@code /access/groups}. Each object is at its id below it. */
    String path();

    /** The parameter that takes the id of a new object. */
    String id();

    /** The privilege that a write needs. */
    String privilege();

    /** The ACL path on which it needs that, where <code>{id}</code> stands for the object's id. */
    String aclPath();

    /** False if an update has no {@code delete} parameter. A key is then cleared by its default, or an empty text. */
    boolean deletesKeys() default true;
}
