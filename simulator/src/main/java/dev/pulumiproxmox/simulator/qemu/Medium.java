package dev.pulumiproxmox.simulator.qemu;

import java.nio.file.Path;

/** The file that QEMU opens for a drive. */
record Medium(Path file, String format) {}
