package dev.pulumiproxmox.shortform;

import java.util.function.Predicate;
import javax.lang.model.SourceVersion;

/** The Java names of what the schema holds. */
final class Names {
    private Names() {}

    /** {@code proxmox:index:getNodes}, or a reference to it, is {@code GetNodes}. */
    static String className(String token) {
        return capitalized(token.substring(token.lastIndexOf(':') + 1));
    }

    /** The method that sets one entry of a map. It takes a key as well, so it can share a name with any setter. */
    static String mapEntry(String property) {
        String name = singular(property);
        return SourceVersion.isKeyword(name) ? property : name;
    }

    /** The method that appends one item to a list. */
    static String listItem(String property, Predicate<String> isProperty) {
        String name = singular(property);
        return SourceVersion.isKeyword(name) || isProperty.test(name) ? "add" + capitalized(name) : name;
    }

    private static String singular(String name) {
        return name.replaceFirst("ies$", "ys").replaceFirst("(?<=ss|ias|x|ch|sh)es$|(?<!s)s$", "");
    }

    private static String capitalized(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }
}
