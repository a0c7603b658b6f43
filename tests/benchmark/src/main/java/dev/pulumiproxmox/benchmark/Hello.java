package dev.pulumiproxmox.benchmark;

/** The least that a JVM can do, against which the plugin's start is measured. */
public final class Hello {
    private Hello() {}

    public static void main(String[] args) {
        System.out.println("hello");
    }
}
