package dev.pulumiproxmox.vm.args;

/** How a setting is spelt in Proxmox, and which spellings mean the same. */
public enum Meaning {
    /** Text as it is, a number by its value, a boolean as 0 or 1. */
    PLAIN,
    ANY_CASE,
    LOWER_CASE,
    /** Text whose line ends and trailing white space Proxmox does not keep. */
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
