package dev.pulumiproxmox.vm.step;

import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.vm.config.LiveVm;
import java.util.Map;

/** The parts that the requests of several steps share. */
final class VmEndpoints {
    private VmEndpoints() {}

    static ApiPath path(LiveVm vm, String below) {
        return ApiPath.vm(vm.node(), vm.id(), below);
    }

    /** With the digest, Proxmox refuses a write if anyone has changed the VM since it was read. */
    static Map<String, String> digest(LiveVm vm) {
        return vm.digest().isEmpty() ? Map.of() : Map.of("digest", vm.digest());
    }
}
