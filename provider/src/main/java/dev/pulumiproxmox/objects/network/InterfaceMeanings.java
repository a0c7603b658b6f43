package dev.pulumiproxmox.objects.network;

import com.google.common.net.InetAddresses;
import dev.pulumiproxmox.net.Cidr;
import dev.pulumiproxmox.net.IpAddresses;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Spellings;

/** How the settings of a node's interfaces are spelt. */
public final class InterfaceMeanings {
    private InterfaceMeanings() {}

    /** An IP address, with or without a prefix. */
    public record HostAddress() implements Meaning {
        @Override
        public String canonical(String text) {
            return Cidr.parse(text)
                    .map(Cidr::toString)
                    .or(() -> IpAddresses.parse(text).map(InetAddresses::toAddrString))
                    .orElse(text);
        }
    }

    /** VLAN ids and ranges. An update stores them as they are sent, and only spaces work in the file. */
    public record VlanRanges() implements Meaning {
        @Override
        public String write(Value value) {
            return String.join(" ", Spellings.words(Spellings.plain(value)));
        }

        @Override
        public String canonical(String text) {
            return new Meaning.Ranges().canonical(text);
        }
    }
}
