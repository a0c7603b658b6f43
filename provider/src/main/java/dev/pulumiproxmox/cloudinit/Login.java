package dev.pulumiproxmox.cloudinit;

import dev.pulumiproxmox.cloudinit.SeedContext.Inherited;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The guest's default account. Without a user, it keeps the name that the image gives it. */
record Login(@Nullable String user, @Nullable String password, List<String> sshKeys) {

    static Login of(CloudInitContent content, Inherited offered, boolean windows) {
        String userData = Texts.document(content.userData());
        boolean inherits = userData == null
                || (offered.besideUserData() && DataKind.of(userData).isMergeable());
        Inherited inherited = inherits ? offered : Inherited.NOTHING;
        String user = Texts.word(content.user());
        List<String> keys = SshKeys.normalize(content.sshKeys());
        return new Login(
                // Proxmox never passes its user to cloudbase-init, so a Windows template has no such account.
                user != null || windows ? user : Texts.word(inherited.user()),
                Texts.document(content.password()),
                keys.isEmpty() ? SshKeys.normalize(inherited.sshKeys()) : keys);
    }

    @Override
    public String toString() {
        return "Login[" + user + "]";
    }
}
