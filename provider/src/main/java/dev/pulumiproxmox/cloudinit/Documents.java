package dev.pulumiproxmox.cloudinit;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A seed's documents, exactly as they are on its ISO. */
public record Documents(String userData, String metaData, @Nullable String networkData, @Nullable String vendorData) {

    static Documents of(SeedSpec spec, String instanceId) {
        return new Documents(UserData.of(spec), MetaData.of(spec, instanceId), networkData(spec), vendorData(spec));
    }

    /** The documents by their paths on the ISO. */
    Map<String, String> files(SeedFormat format) {
        boolean noCloud = format == SeedFormat.NOCLOUD;
        Map<String, String> files = new LinkedHashMap<>();
        files.put(noCloud ? "user-data" : "openstack/latest/user_data", userData);
        files.put(noCloud ? "meta-data" : "openstack/latest/meta_data.json", metaData);
        // Left out rather than empty: one empty JSON file makes cloud-init reject a whole ConfigDrive.
        if (networkData != null) {
            files.put(noCloud ? "network-config" : "openstack/latest/network_data.json", networkData);
        }
        if (vendorData != null) {
            files.put(noCloud ? "vendor-data" : "openstack/latest/vendor_data.json", vendorData);
        } else if (noCloud && networkData != null) {
            // Afterburn reads the network data only from a seed that has all four files.
            files.put("vendor-data", "");
        }
        return files;
    }

    @Override
    public String toString() {
        return "Documents[not shown]";
    }

    private static @Nullable String networkData(SeedSpec spec) {
        NetworkSettings network = spec.network();
        SeedReader reader = SeedReader.of(spec.userData(), spec.windows());
        boolean noCloud = spec.format() == SeedFormat.NOCLOUD;
        // Without this file Afterburn fails, and Talos skips the meta-data. Both keep their DHCP if it is empty, while
        // cloud-init would configure nothing.
        boolean required = noCloud && (reader == SeedReader.TALOS || reader == SeedReader.IGNITION);
        if (spec.networkData() != null || (network.nics().isEmpty() && !required)) {
            return spec.networkData();
        }
        return noCloud ? NoCloudNetwork.of(network, reader) : ConfigDriveNetwork.of(network);
    }

    /** On a ConfigDrive, vendor data is a JSON object in which cloud-init looks for its own key. */
    private static @Nullable String vendorData(SeedSpec spec) {
        String data = spec.vendorData();
        return data == null || spec.format() == SeedFormat.NOCLOUD || Json.looksLikeObject(data)
                ? data
                : Json.write(new Fields().with("cloud-init", data));
    }
}
