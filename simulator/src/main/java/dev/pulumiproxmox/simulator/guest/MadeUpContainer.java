package dev.pulumiproxmox.simulator.guest;

import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.core.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** One running container, from its start to its end. It runs nothing, and behaves as its {@link GuestScript} says. */
public final class MadeUpContainer {
    private final Supplier<GuestScript> script;
    private final LongSupplier clock;
    private final long booted;
    private long end = Long.MAX_VALUE;

    MadeUpContainer(Supplier<GuestScript> script, LongSupplier clock) {
        this.script = script;
        this.clock = clock;
        this.booted = clock.getAsLong();
    }

    public boolean isAlive() {
        return clock.getAsLong() < end;
    }

    /** Signals its init, which may take its time or ignore that. */
    public void powerDown() {
        end = Math.min(end, clock.getAsLong() + script.get().shutdownTime().toMillis());
    }

    /** The answer of GET {@code interfaces}. */
    public List<Row> interfaces(Machine machine) {
        return script.get().interfaces(machine, Duration.ofMillis(clock.getAsLong() - booted)).stream()
                .map(MadeUpContainer::describe)
                .toList();
    }

    /** Under {@code inet} and {@code inet6} is the last address of each family, which may be the link-local one. */
    private static Row describe(NetworkInterface nic) {
        String mac = Text.lower(nic.mac());
        var row = Row.of("name", nic.name()).with("hwaddr", mac).with("hardware-address", mac);
        var listed = new ArrayList<Row>();
        for (String cidr : nic.addresses()) {
            String family = cidr.contains(":") ? "inet6" : "inet";
            List<String> parts = Text.split(cidr, '/');
            row.with(family, cidr);
            listed.add(Row.of("ip-address", parts.get(0))
                    .with("ip-address-type", family)
                    .with("prefix", parts.get(1)));
        }
        return row.with("ip-addresses", listed);
    }
}
