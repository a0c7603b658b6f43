package dev.pulumiproxmox.vm.args;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A serial port.")
public record SerialPort(
        @Doc("`socket`, the default, for Proxmox's console; or a host device, which only `root@pam` may set.")
                @Pve(value = ".device", initial = "socket")
                @Matches(value = "socket|/dev/[^,=\\s]+", fix = "Use socket, or a path under /dev")
                @Nullable
                String device) {}
