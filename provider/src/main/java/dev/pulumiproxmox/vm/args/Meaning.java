package dev.pulumiproxmox.vm.args;

/** How a setting is spelt in Proxmox, and which spellings mean the same. */
public enum Meaning {
    /** Text as it is, a number by its value, a boolean as 0 or 1. */
    PLAIN,
    ANY_CASE,
    LOWER_CASE,
    /** One line, less the white space around it. */
    TRIMMED,
    /** A description. Proxmox keeps neither its line ends, nor white space at its end, nor one that is only "0". */
    PROSE,
    URL_ENCODED,
    ON_OR_IGNORE,
    MAC,
    PCI_ADDRESS,
    /** An address or CIDR, however its digits are written. */
    IP_ADDRESS,
    /** A chipset, which any pinned version of itself satisfies. */
    MACHINE,
    /** Written, but never readable. */
    PASSWORD,
    /** A set whose letter case counts only where the datacenter says so. */
    TAGS,
    /** A list in any order. */
    SET,
    /** Numbers and ranges of them, in any order and grouping. */
    RANGES,
    /** Slots, in order. */
    SLOTS,
    /** Words, in order. */
    WORDS,
    HOTPLUG,
    SSH_KEYS,
    SEED_FORMAT,
    /** A property string of which nothing is known but that the order of its options does not matter. */
    RAW
}
