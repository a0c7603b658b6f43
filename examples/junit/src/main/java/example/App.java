package example;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.proxmox.VirtualMachine;
import com.pulumi.proxmox.VirtualMachineArgs;

/** A web server that is cloned from the cluster's Debian template. */
public final class App {
    private App() {}

    public static void main(String[] args) {
        Pulumi.run(App::stack);
    }

    static void stack(Context ctx) {
        int cores = ctx.config().getInteger("cores").orElse(2);
        var web = new VirtualMachine(
                "web",
                VirtualMachineArgs.builder()
                        .cloneFrom(from -> from.name("debian-12"))
                        .pool("web")
                        .cpu(cpu -> cpu.cores(cores))
                        .cloudInit(init -> init.user("ops"))
                        .build());

        ctx.export("vmId", web.vmId());
    }
}
