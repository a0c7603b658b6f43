package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.cloudinit.SshKeys;
import dev.pulumiproxmox.protocol.model.Value;
import dev.pulumiproxmox.settings.Meaning;
import dev.pulumiproxmox.settings.Spellings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@link Meaning}s that only the settings of a VM have. */
public final class VmMeanings {
    private VmMeanings() {}

    /** A boolean that Proxmox spells {@code on} or {@code ignore}. */
    public record OnOrIgnore() implements Meaning {
        @Override
        public String write(Value value) {
            return Spellings.isTrue(Spellings.plain(value)) ? "on" : "ignore";
        }
    }

    /** PCI addresses, with or without the default domain. */
    public record PciAddress() implements Meaning {
        @Override
        public String canonical(String text) {
            return Spellings.lowerCase(text).replaceAll("(^|;)0000:", "$1");
        }
    }

    /** A chipset. Any pinned version of the chipset satisfies it, and so does any revision of a pinned version. */
    public record MachineType() implements Meaning {
        @Override
        public String write(Value value) {
            return canonical(Spellings.plain(value));
        }

        @Override
        public String canonical(String text) {
            return Spellings.lowerCase(text);
        }

        private static final Pattern PINNED =
                Pattern.compile("(?:pc-(q35)|(pc)(?:-i440fx)?|(virt))-[0-9.]+(\\+pve[0-9]+)?");

        @Override
        public boolean alsoAccepts(String declared, String live) {
            Matcher pinned = PINNED.matcher(live);
            return pinned.matches()
                    && (live.startsWith(declared + "+pve")
                            || IntStream.rangeClosed(1, 3).anyMatch(group -> declared.equals(pinned.group(group))));
        }
    }

    /** A list of slots whose order matters. */
    public record SlotOrder() implements Meaning {
        @Override
        public String write(Value value) {
            return Spellings.lowerCase(Spellings.plain(value));
        }

        @Override
        public String canonical(String text) {
            return String.join(";", Spellings.words(Spellings.lowerCase(text)));
        }
    }

    /** The hot-plug features, where {@code 0} stands for none and {@code 1} for the default ones. */
    public record HotplugFeatures() implements Meaning {
        @Override
        public String write(Value value) {
            return value.texts().findAny().isEmpty() ? "0" : value.texts().collect(Collectors.joining(","));
        }

        @Override
        public String canonical(String text) {
            return Spellings.sorted(of(text));
        }

        @Override
        public List<String> readItems(String text) {
            return of(text);
        }

        public static List<String> of(@Nullable String text) {
            if (text == null || text.equals("1")) {
                return List.of("network", "disk", "usb");
            }
            return text.equals("0") ? List.of() : Spellings.words(text);
        }
    }

    /** Public SSH keys in any order, one on each line, and percent-encoded. */
    public record SshKeyList() implements Meaning {
        @Override
        public String write(Value value) {
            return Spellings.percentEncode(
                    String.join("\n", SshKeys.normalize(value.texts().toList())));
        }

        @Override
        public String canonical(String text) {
            return Spellings.sorted(readItems(text));
        }

        @Override
        public List<String> readItems(String text) {
            return SshKeys.normalize(List.of(Spellings.percentDecode(text)));
        }
    }

    /** The format of Proxmox's cloud-init drive. Proxmox calls the config drive {@code configdrive2}. */
    public record CloudInitType() implements Meaning {
        @Override
        public String write(Value value) {
            return Spellings.plain(value).equals("configdrive") ? "configdrive2" : Spellings.plain(value);
        }

        @Override
        public String read(String text) {
            return text.equals("configdrive2") ? "configdrive" : text;
        }
    }
}
