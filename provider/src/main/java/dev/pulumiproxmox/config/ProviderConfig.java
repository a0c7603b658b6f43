package dev.pulumiproxmox.config;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.protocol.model.Secret;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("How to reach a Proxmox VE cluster. No change here replaces a resource, and what is read from the environment "
        + "never enters state.")
public record ProviderConfig(
        @Doc("Any node of the cluster: `host` or `host:port` (HTTPS, port 8006 by default), or a URL with or without "
                        + "`/api2/json`. Default: `PROXMOX_VE_ENDPOINT`, then `PM_API_URL`.")
                @Nullable
                String endpoint,
        @Doc("Other nodes of the same cluster, tried in order when `endpoint` cannot be reached.") @Nullable
                List<String> fallbackEndpoints,
        @Doc("An API token, written `user@realm!id=secret`. Default: `PROXMOX_VE_API_TOKEN`, then `PM_API_TOKEN_ID` "
                        + "with `PM_API_TOKEN_SECRET`.")
                @Secret
                @Nullable
                String apiToken,
        @Doc("The user to log in as instead of using a token, written `user@realm`. Default: `PROXMOX_VE_USERNAME`, "
                        + "then `PM_USER`.")
                @Nullable
                String username,
        @Doc("The password of `username`. The login is renewed for as long as a run lasts. Default: "
                        + "`PROXMOX_VE_PASSWORD`, then `PM_PASS`.")
                @Secret
                @Nullable
                String password,
        @Doc("SHA-256 fingerprints of the TLS certificates to accept, whoever signed them and whatever names they "
                        + "hold. Each node has its own. Default: `PROXMOX_VE_TLS_FINGERPRINT`, separated by commas.")
                @Nullable
                List<String> tlsFingerprints,
        @Doc("PEM text of the authorities to trust in place of Java's own, such as the cluster's own "
                        + "`/etc/pve/pve-root-ca.pem`.")
                @Nullable
                String caCertificate,
        @Doc("Accept any TLS certificate, which lets anyone on the path read the credentials. Default: "
                        + "`PROXMOX_VE_INSECURE`, then `PM_TLS_INSECURE`, then false.")
                @Nullable
                Boolean insecure,
        @Doc("HTTP headers to send with every request, for a proxy in front of the API.") @Secret @Nullable
                Map<String, String> headers,
        @Doc("How many tasks that copy disks or images this provider runs on one node at once. Default: 4.")
                @Range(min = 1, max = 1000)
                @Nullable
                Integer maxTasksPerNode,
        @Doc("Whether a preview asks the cluster for the templates, storages, bridges and privileges that its changes "
                        + "need. When false, previewing a resource sends no request. Default: true.")
                @Nullable
                Boolean preflight,
        @Doc(
                        "Lets a refresh go on while a node is down. What is on that node keeps its state, with a warning. Default: "
                                + "`PROXMOX_VE_SKIP_UNREACHABLE_NODES`, then false.")
                @Nullable
                Boolean skipUnreachableNodes) {

    /** Without the keys that say which cluster to reach, and how. */
    ProviderConfig withoutConnection() {
        return new ProviderConfig(
                null, null, null, null, null, null, null, null, null, maxTasksPerNode, preflight, skipUnreachableNodes);
    }

    /** Without the values, some of which are secret. */
    @Override
    public String toString() {
        return "ProviderConfig";
    }
}
