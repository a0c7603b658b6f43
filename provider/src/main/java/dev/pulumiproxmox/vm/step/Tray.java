package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.PveException;
import java.util.regex.Pattern;

/**
 * Proxmox changes a running VM's CD-ROM with several commands. If the guest closes the tray between them, as every reset
 * does, the change fails and can simply be sent again.
 */
final class Tray {
    private static final int ATTEMPTS = 5;
    private static final String CLOSED = "VM \\d+ qmp command '[a-z-]+' failed - Tray of ";
    private static final Pattern CLOSED_TRAY = Pattern.compile(CLOSED);
    private static final Pattern OTHER_PROBLEM = Pattern.compile("hotplug problem - (?!" + CLOSED + ")");

    private Tray() {}

    static boolean wasClosed(PveException failed) {
        return CLOSED_TRAY.matcher(failed.reason()).find();
    }

    /** Whether the VM has also refused to plug or unplug something. */
    static boolean hasOtherProblem(PveException failed) {
        return OTHER_PROBLEM.matcher(failed.reason()).find();
    }

    /** For a request that does no harm when it is repeated. */
    static void send(VmRequests requests, ApiRequest request) {
        for (int attempt = 1; ; attempt++) {
            try {
                requests.send(request);
                return;
            } catch (PveException.Refused refused) {
                if (!wasClosed(refused) || attempt == ATTEMPTS) throw refused;
            }
        }
    }
}
