package dev.pulumiproxmox.objects.mapping;

import dev.pulumiproxmox.objects.Latin1;

/** The forms of the texts in a mapping. None lets a comma into the property string of an entry. */
final class MappingPatterns {
    static final String NAME = "[A-Za-z][A-Za-z0-9_-]+";
    static final String NAME_FIX = "Use two or more letters, digits, hyphens and underscores, starting with a letter";
    static final String NODE = "[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?";
    static final String NODE_FIX = "Give the name of a node, such as pve1";
    static final String DEVICE_ID = "[0-9A-Fa-f]{4}:[0-9A-Fa-f]{4}";
    static final String DEVICE_ID_FIX = "Give two ids of four hexadecimal digits, such as \"10de:1b80\"";

    /** It leaves room for the mark of a create in Proxmox's 4096 characters. */
    static final String LINE = Latin1.ONLY + "\\s*[^\\r\\n]{0,4000}\\s*";

    static final String LINE_FIX = "Write one line of at most 4000 characters" + Latin1.FIX;
    static final String ENTRY_LINE = Latin1.ONLY + "\\s*[^,\\p{Cntrl}]{0,4000}\\s*";
    static final String ENTRY_LINE_FIX = "Write one line without commas" + Latin1.FIX;

    private MappingPatterns() {}
}
