package dev.pulumiproxmox.e2e.harness;

import java.util.HashSet;
import java.util.Set;

/** The CLI flags that the in-process engine understands. */
record Flags(boolean refresh, boolean skipPreview, int parallel, Set<String> replace) {
    static Flags parse(String... flags) {
        boolean refresh = false;
        boolean skipPreview = false;
        int parallel = 16;
        Set<String> replace = new HashSet<>();
        for (String flag : flags) {
            String[] parts = flag.split("=", 2);
            switch (parts[0]) {
                case "--refresh" -> refresh = true;
                case "--skip-preview" -> skipPreview = true;
                case "--parallel" -> parallel = Integer.parseInt(parts[1]);
                case "--replace" -> replace.add(parts[1]);
                default -> throw new IllegalArgumentException("Only the real CLI takes " + flag);
            }
        }
        return new Flags(refresh, skipPreview, parallel, replace);
    }
}
