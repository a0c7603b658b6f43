package dev.pulumiproxmox.guest.config;

import java.util.Map;

/**
 * The keys of a guest as Proxmox sent them, before they are given a meaning.
 *
 * @param config with pending changes applied
 * @param current without them
 * @param listedOwners by volume id, the owners that a storage lists for volumes whose names do not show one
 */
public record GuestReading(
        int id,
        String node,
        Map<String, String> config,
        Map<String, String> current,
        Map<String, Integer> listedOwners,
        String digest) {}
