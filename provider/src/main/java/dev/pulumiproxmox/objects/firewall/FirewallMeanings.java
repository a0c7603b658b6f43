package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Spellings;
import java.util.regex.Pattern;

/** How the firewall's settings are spelt. */
public final class FirewallMeanings {
    private FirewallMeanings() {}

    /** Ports and ranges with commas between them. Proxmox wants a colon in a range, and people write a hyphen. */
    public record Ports() implements Meaning.Normalized {
        @Override
        public String canonical(String text) {
            return String.join(
                    ",", Spellings.words(Spellings.lowerCase(text).replaceAll("(?<=\\d)\\s*[-:]\\s*(?=\\d)", ":")));
        }
    }

    /** The source or destination of a rule. Proxmox finds an IP set only by its name in lower case. */
    public record RuleAddresses() implements Meaning.Normalized {
        @Override
        public String canonical(String text) {
            String list = String.join(",", Spellings.words(text.replaceAll("\\s*-\\s*", "-")));
            return list.startsWith("+")
                    ? Spellings.lowerCase(list)
                    : Pattern.compile("(?i)^(dc|guest)/")
                            .matcher(list)
                            .replaceFirst(scope -> Spellings.lowerCase(scope.group()));
        }
    }

    /** An entry of an IP set, whose host bits Proxmox clears. */
    public record SetMember() implements Meaning {
        @Override
        public String write(Value value) {
            return canonical(Spellings.plain(value));
        }

        @Override
        public String canonical(String text) {
            return FirewallAddresses.canonical(text);
        }
    }

    /** The address of an alias, whose host bits Proxmox keeps. */
    public record AliasAddress() implements Meaning {
        @Override
        public String canonical(String text) {
            return FirewallAddresses.network(text)
                    .map(FirewallAddresses::withoutHostPrefix)
                    .orElse(text);
        }
    }

    /** A set of lower-case words with commas between them. */
    public record CommaSet() implements Meaning.Normalized {
        @Override
        public String canonical(String text) {
            return Spellings.sorted(Spellings.words(Spellings.lowerCase(text))).replace(';', ',');
        }
    }
}
