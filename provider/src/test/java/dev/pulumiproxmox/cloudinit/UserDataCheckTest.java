package dev.pulumiproxmox.cloudinit;

import static dev.pulumiproxmox.cloudinit.Samples.IGNITION;
import static dev.pulumiproxmox.cloudinit.Samples.JINJA;
import static dev.pulumiproxmox.cloudinit.Samples.LINUX;
import static dev.pulumiproxmox.cloudinit.Samples.MIME;
import static dev.pulumiproxmox.cloudinit.Samples.POWERSHELL;
import static dev.pulumiproxmox.cloudinit.Samples.TALOS;
import static dev.pulumiproxmox.cloudinit.Samples.check;
import static dev.pulumiproxmox.cloudinit.Samples.content;
import static dev.pulumiproxmox.cloudinit.Samples.messages;
import static dev.pulumiproxmox.cloudinit.Samples.userData;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pulumiproxmox.protocol.model.Problems;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class UserDataCheckTest {
    private static final String HEADER = "#cloud-config\n";
    private static final int MIB = 1024 * 1024;

    static Stream<Arguments> refused() {
        StringBuilder laughs = new StringBuilder(HEADER + "x0: &x0 [hunter2]\n");
        for (int i = 1; i < 30; i++) {
            laughs.append("x%d: &x%d [%s]\n".formatted(i, i, ("*x" + (i - 1) + ", ").repeat(10)));
        }
        return Stream.of(
                arguments(
                        "---\n#cloud-config\npassword: hunter2\n",
                        "the #cloud-config header is on line 2, so cloud-init will ignore the document. Make it the first line, before any --- or comment."),
                arguments("# hunter2\r\n\r\n#cloud-config\r\n", "the #cloud-config header is on line 3"),
                arguments(
                        "password: hunter2\n",
                        "it has no #cloud-config header, so cloud-init will ignore it. Add #cloud-config as the first line."),
                arguments("{\"password\": \"hunter2\"}", "it has no #cloud-config header"),
                arguments("write_files:\n  - content: |\n      #!/bin/sh\n", "it has no #cloud-config header"),
                arguments("# cloud-config\npassword: hunter2\n", "the header is misspelt"),
                arguments("#cloud-init\n", "the header is misspelt"),
                arguments("\n#!/bin/sh\necho hunter2\n", "the script will not run"),
                arguments("# hunter2\n#!/bin/sh\n", "the script's #! is on line 2"),
                arguments("\n" + MIME, "white space stands before the MIME headers"),
                arguments(
                        HEADER + "users:\n\t- hunter2\n",
                        "the YAML does not parse at line 3. Use spaces in place of the tab."),
                arguments(
                        HEADER + "a: b\npassword: hunter2: x\n",
                        "the YAML does not parse at line 3. Check the indentation, and quote"),
                arguments(
                        HEADER + "password: \"hunter2\nb: c\n",
                        "the YAML does not parse at line 4. Check the quote or bracket that opens on line 2."),
                arguments(
                        HEADER + "password: \"C:\\hunter2\"\n",
                        "the YAML does not parse at line 2. Double the backslash"),
                arguments(HEADER + "password: \"\\UFFFFFFFF hunter2\"\n", "the YAML does not parse"),
                arguments(HEADER + "password: *hunter2\n", "line 2 has a YAML alias with no finished anchor"),
                arguments(HEADER + "a: &hunter2 [*hunter2]\n", "line 2 has a YAML alias with no finished anchor"),
                arguments(HEADER + "a: &hunter2 1\nb: &hunter2 2\n", "line 3 repeats the name of a YAML anchor"),
                arguments(HEADER + "password: !hunter2\n", "line 2 has a YAML tag that cloud-init does not know"),
                arguments(HEADER + "password: {{ hunter2 }}\n", "line 2 uses a list or a mapping as a YAML key"),
                arguments(HEADER + "password: hunter2\u001b\n", "line 2 holds a control character"),
                arguments(HEADER + "a: 1\n---\nb: hunter2\n", "line 3 starts a second YAML document"),
                arguments(HEADER + "- hunter2\n", "the YAML is not a mapping"),
                arguments(
                        HEADER + "runcmd:\n  - ls\n  - echo password: hunter2\n",
                        "YAML reads the command on line 4 as a mapping"),
                arguments(
                        HEADER + "a: " + "[".repeat(100) + "]".repeat(100),
                        "the YAML is nested deeper than 100 levels at line 2"),
                arguments(HEADER + "a: " + "[".repeat(MIB), "the YAML is nested deeper than 100 levels"),
                arguments(laughs.toString(), "the YAML has more than 1,000,000 values by line 8"),
                arguments("#!/bin/sh\n" + "#".repeat(16 * MIB - 9), "it is larger than 16 MiB"),
                arguments("#!/bin/sh\n" + "ü".repeat(8 * MIB), "it is larger than 16 MiB"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void refused(String text, String message) {
        assertThat(messages(check(userData(text)).errors()))
                .singleElement()
                .asString()
                .startsWith("userData: " + message)
                .doesNotContain("hunter2");
    }

    static Stream<Arguments> warned() {
        return Stream.of(
                arguments(
                        HEADER + "pakages: [git]\n",
                        "line 2 has a key that cloud-init does not know. Did you mean \"packages\"?"),
                arguments(HEADER + "Runcmd: []\n", "Did you mean \"runcmd\"?"),
                arguments(HEADER + "write-files: []\n", "Did you mean \"write_files\"?"),
                arguments(HEADER + "sshKeys: []\n", "Did you mean \"ssh_authorized_keys\"?"),
                arguments(HEADER + "runcmd: []\nruncmd: []\n", "line 3 repeats a top-level key"),
                arguments(HEADER + "network: {version: 2}\n", "Move it to networkData."),
                arguments(HEADER + "a: \"" + "x ".repeat(MIB) + "\"\n", "line 2 is longer than 128 KiB"),
                arguments(MIME.replace("MIME-Version: 1.0\n", ""), "only with a MIME-Version header"),
                arguments("I2Nsb3VkLWNvbmZpZwo=", "its format is not one that"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void warned(String text, String message) {
        Problems problems = check(userData(text));
        assertThat(problems.errors()).isEmpty();
        assertThat(messages(problems.warnings())).singleElement().asString().contains(message);
    }

    static Stream<String> passUntouched() {
        return Stream.of(
                HEADER,
                HEADER + "---\n",
                "\n\n#Cloud-Config\n---\npackages: [git]\n...\n\n",
                "#cloud-config\r\nfinal_message: ü 日本\r\n",
                HEADER + "{\"final_message\": \"a\\/b\"}",
                HEADER + "x-base: &base {shell: /bin/sh}\nusers:\n  - <<: *base\n    name: !!str ann\n",
                HEADER + "final_message: x" + "😀".repeat(2000) + "\n",
                HEADER + "a: " + "[".repeat(99) + "]".repeat(99),
                HEADER + "write_files:\n  - content: " + "QUJD".repeat(MIB) + "\n",
                "#!/bin/sh\n" + "#".repeat(16 * MIB - 10),
                "#!/bin/bash\r\necho ü: {{\r\n",
                "#include\nfile:///srv/more\n",
                "#cloud-config-archive\n- content: x\n",
                "#cloud-boothook\necho\n",
                "<powershell>\r\nexit\r\n</powershell>",
                "rem cmd\r\necho hi\r\n",
                "---\napiVersion: v1alpha1\nkind: HostnameConfig\nhostname: a\n",
                JINJA,
                MIME,
                TALOS,
                IGNITION,
                POWERSHELL);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource
    void passUntouched(String text) {
        // Beside an Ignition configuration, a host name draws a warning of its own.
        String typed = text.equals(IGNITION) ? "networks: {net0: {}}" : "hostname: web, networks: {net0: {}}";
        CloudInitContent withBom = content(typed, "userData", "\uFEFF" + text);
        Problems problems = check(withBom);
        assertThat(problems.errors()).isEmpty();
        assertThat(problems.warnings()).isEmpty();
        assertThat(Seed.of(withBom, LINUX).documents().userData()).isEqualTo(text);
    }
}
