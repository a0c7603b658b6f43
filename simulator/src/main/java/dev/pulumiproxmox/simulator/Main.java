package dev.pulumiproxmox.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.simulator.core.Json;
import dev.pulumiproxmox.simulator.core.Release;
import dev.pulumiproxmox.simulator.core.Row;
import dev.pulumiproxmox.simulator.export.ClusterExport;
import dev.pulumiproxmox.simulator.export.RemoteApi;
import dev.pulumiproxmox.simulator.qemu.Accelerator;
import dev.pulumiproxmox.simulator.qemu.QemuHypervisor;
import dev.pulumiproxmox.simulator.replay.Replay;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** The command {@code proxmox-simulator}, which {@code scripts/simulator} runs. */
public final class Main {
    private static final String USAGE =
            """
            usage: proxmox-simulator [--cluster FILE] [--port N] [--pve8] [--guests [--kvm]]
                   proxmox-simulator --export FILE [--ca-certificate FILE]
                   proxmox-simulator --replay FOLDER""";

    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        try {
            run(new ArrayDeque<>(List.of(args)));
        } catch (IllegalArgumentException | IOException | UncheckedIOException e) {
            System.err.println("error: " + e.getMessage());
            System.exit(2);
        }
    }

    private static void run(Deque<String> args) throws IOException, InterruptedException {
        SimulatorBuilder builder = Simulator.builder();
        boolean guests = false;
        boolean pve8 = false;
        Path exportTo = null;
        Path caCertificate = null;
        Accelerator accelerator = Accelerator.SOFTWARE;
        while (!args.isEmpty()) {
            String flag = args.pop();
            switch (flag) {
                case "--port" -> builder.port(port(value(flag, args)));
                case "--cluster" -> builder.cluster(Path.of(value(flag, args)));
                case "--export" -> exportTo = Path.of(value(flag, args));
                case "--ca-certificate" -> caCertificate = Path.of(value(flag, args));
                case "--pve8" -> pve8 = true;
                case "--guests" -> guests = true;
                case "--kvm" -> accelerator = Accelerator.KVM;
                case "--replay" -> {
                    System.out.println(Replay.of(Path.of(value(flag, args))).report());
                    return;
                }
                case "--help" -> {
                    System.out.println(USAGE);
                    return;
                }
                default -> throw new IllegalArgumentException("unknown option " + flag + "\n" + USAGE);
            }
        }
        if (exportTo != null) {
            export(new RemoteApi(System.getenv(), caCertificate), exportTo);
            return;
        }
        if (pve8) {
            builder.release(Release.PVE_8);
        }
        if (guests) {
            builder.hypervisor(new QemuHypervisor(accelerator));
        }
        serve(builder.start());
    }

    /** The file is opened only after the last read, so a failed export leaves an older file as it was. */
    private static void export(RemoteApi api, Path file) throws IOException {
        String yaml = new ClusterExport(api, warning -> System.err.println("warning: " + warning)).yaml();
        try (var out = new FileOutputStream(file.toFile())) {
            out.write(yaml.getBytes(UTF_8));
        }
    }

    private static void serve(Simulator simulator) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(simulator::close));
        // Nobody can read the log from outside, so it would only take up memory.
        simulator.requests().listen(request -> simulator.requests().clear());
        System.out.println(Json.tree(Row.of("endpoint", simulator.endpoint())
                .with("apiToken", simulator.apiToken())
                .with("tlsFingerprint", simulator.tlsFingerprint())));
        new CountDownLatch(1).await();
    }

    private static int port(String value) {
        if (!value.matches("\\d{1,5}") || Integer.parseInt(value) > 65_535) {
            throw new IllegalArgumentException("--port takes a number up to 65535, not '" + value + "'");
        }
        return Integer.parseInt(value);
    }

    private static String value(String flag, Deque<String> args) {
        if (args.isEmpty()) {
            throw new IllegalArgumentException(flag + " needs a value\n" + USAGE);
        }
        return args.pop();
    }
}
