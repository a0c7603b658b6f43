package dev.pulumiproxmox.cloudinit;

import static dev.pulumiproxmox.cloudinit.Samples.ALICE;
import static dev.pulumiproxmox.cloudinit.Samples.BOB;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SshKeysTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                ALICE,
                "ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBBrAO0Ry6cM9To5JxbIW90x0YbhbTZZK7BzQskpMHnct+OO9ftO0D5b7GWd4qNE0KrZ+jKJUg/4mdfhHUmZ/k/0= ecdsa@example",
                "ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAAAgQC4F3VJ1e05FIl/8P+myBEDjN0ED3vmnjqT+qcao5meNPb8/MHFSwfvemQeYg+dMgzlfsgLkcGryX5u/mXGB/aBGEA7T/id3Xk7C2gDG6Ix5Sd60bpzccF5rdFPlTMc7/FCXKPicpcoarp7rSfPZHrkyI1x0oeyeGoO0NF/E4x+9w==",
                "ssh-ed25519-cert-v01@openssh.com AAAAIHNzaC1lZDI1NTE5LWNlcnQtdjAxQG9wZW5zc2guY29tAAAAID9Yt+t8aboO5zMf6CC588GYhrtKTGaKDN7tBMDUDllLAAAAIAitfaVnJ8jeSdvuGckj/PdvwPALiFpFdbZbmSwZcs7sAAAAAAAAAAAAAAABAAAAAmlkAAAAAAAAAAAAAAAA//////////8AAAAAAAAAggAAABVwZXJtaXQtWDExLWZvcndhcmRpbmcAAAAAAAAAF3Blcm1pdC1hZ2VudC1mb3J3YXJkaW5nAAAAAAAAABZwZXJtaXQtcG9ydC1mb3J3YXJkaW5nAAAAAAAAAApwZXJtaXQtcHR5AAAAAAAAAA5wZXJtaXQtdXNlci1yYwAAAAAAAAAAAAAAMwAAAAtzc2gtZWQyNTUxOQAAACBfiydmWPp9Li9iC0JXnGGwMLOfYnUGR3MPN1ubY5bfBQAAAFMAAAALc3NoLWVkMjU1MTkAAABAEdgTXmLoRJH7LSsTEzHh03Jr5e+zBNyHCVEOaiksuWqGSZj111qpf+MCrGedKeLyVTPVGwo/7brXVmC/A5M2BQ== ed25519@example",
                "no-pty,command=\"echo  \\\"ssh-rsa x\\\"\",from=\"192.0.2.0/24\" " + ALICE,
                ALICE + " Jörg's #2: laptop"
            })
    void keepsAGoodKeyAsItIs(String key) {
        assertThat(SshKeys.fault(key)).isEmpty();
        assertThat(SshKeys.normalize(List.of(key))).containsExactly(key);
    }

    @Test
    void readsWholeFilesAsTheyAreSaved() {
        String file = "\uFEFF# team\r\n\r\n  " + ALICE.replace(" ", " \t") + " \r\n\uFEFF" + BOB + "\r\n\r\n";
        assertThat(SshKeys.normalize(List.of(file, "", ALICE + "\n"))).containsExactly(ALICE, BOB);
    }

    @Test
    void noticesKeysThatWereJoinedOrRelabelled() {
        assertThat(SshKeys.fault(ALICE + BOB)).contains("holds two keys with no line break between them");
        assertThat(SshKeys.fault(ALICE.replace("ssh-ed25519", "ssh-rsa")))
                .contains("holds a key that is cut short or damaged");
    }

    @Test
    void noticesAKeyCutAtAnyPlace() {
        for (int end = 1; end < ALICE.lastIndexOf(' '); end++) {
            assertThat(SshKeys.fault(ALICE.substring(0, end)))
                    .as("cut at %d", end)
                    .isPresent();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"a\"", "a ", "\"\\\"", "ssh-a "})
    void survivesLongNonsense(String unit) {
        assertThat(SshKeys.fault(unit.repeat(16_000 / unit.length()))).isPresent();
    }
}
