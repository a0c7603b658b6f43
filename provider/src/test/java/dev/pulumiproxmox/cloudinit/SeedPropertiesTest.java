package dev.pulumiproxmox.cloudinit;

import static dev.pulumiproxmox.cloudinit.Samples.JSON;
import static dev.pulumiproxmox.cloudinit.Samples.LINUX;
import static dev.pulumiproxmox.cloudinit.Samples.check;
import static dev.pulumiproxmox.cloudinit.Samples.content;
import static dev.pulumiproxmox.cloudinit.Samples.messages;
import static dev.pulumiproxmox.cloudinit.Samples.yaml;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pulumiproxmox.protocol.model.Problems;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SeedPropertiesTest {

    /** Text made of what means something in YAML, JSON or MIME. */
    @Provide
    Arbitrary<String> hostile() {
        return Arbitraries.of(
                        "\"", "'", "\\", ": ", " #", "\n", "\r\n", "\t", "- ", "{", "}", "[", "]", ",", "&a", "*a", "!",
                        "%", "|", ">", "? ", "---", "--", "no", "~", "1:20", "0x1", "ü", "😀", "\u2028", "\u0085", "\0",
                        " ", "x")
                .list()
                .ofMinSize(1)
                .ofMaxSize(30)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 500)
    void textStaysTextInYamlAndJson(@ForAll("hostile") String text) throws IOException {
        Fields document = new Fields().with("a", text).with("b", List.of(text));
        Map<String, Object> expected = Map.of("a", text, "b", List.of(text));
        assertThat(YamlWriter.write(document)).isASCII().hasLineCount(3);
        assertThat(yaml(YamlWriter.write(document))).isEqualTo(expected);
        assertThat(JSON.readValue(Json.write(document), Object.class)).isEqualTo(expected);
    }

    @Property(seed = "2", tries = 200)
    void mergedUserDataArrivesByteForByte(@ForAll("hostile") String text) {
        String script = "#!/bin/sh\n" + text;
        String message = Seed.of(content("packages: [git]", "userData", script), LINUX)
                .documents()
                .userData();
        int start = message.indexOf("base64\n\n") + "base64\n\n".length();
        assertThat(Base64.getMimeDecoder().decode(message.substring(start, message.indexOf("\n--", start))))
                .isEqualTo(script.getBytes(UTF_8));
    }

    @Property(seed = "3", tries = 1000)
    void noInputCrashesTheCheckOrIsQuotedByIt(@ForAll("hostile") String before, @ForAll("hostile") String after) {
        String text = before + "hunter2" + after;
        Problems problems = check(content(
                "",
                "userData",
                "#cloud-config\n" + text,
                "vendorData",
                text,
                "metaData",
                text,
                "networkData",
                "{" + text,
                "format",
                before.length() % 2 == 0 ? "nocloud" : "configdrive",
                "user",
                text,
                "password",
                text,
                "hostname",
                text,
                "sshKeys",
                List.of(text),
                "dnsServers",
                List.of(text),
                "networks",
                Map.of("net0", Map.of("ipv4", text, "gateway6", text, "mac", text))));
        assertThat(problems.errors()).isNotEmpty();
        assertThat(messages(problems.errors()).toString() + messages(problems.warnings()))
                .doesNotContain("hunter2");
    }
}
