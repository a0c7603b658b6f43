package dev.pulumiproxmox.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.CallOptions;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.okhttp.OkHttpChannelBuilder;
import io.grpc.stub.ClientCalls;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Seconds from the start of a process to its first answer, as medians. */
record StartUp(double bareJvm, double plugin) {
    private static final int WARM_UP_ROUNDS = 3;

    /** The request is an empty message, and the answer need not be read. */
    private static final MethodDescriptor.Marshaller<InputStream> BYTES = new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(InputStream value) {
            return value;
        }

        @Override
        public InputStream parse(InputStream stream) {
            return stream;
        }
    };

    private static final MethodDescriptor<InputStream, InputStream> GET_PLUGIN_INFO = MethodDescriptor.newBuilder(
                    BYTES, BYTES)
            .setType(MethodDescriptor.MethodType.UNARY)
            .setFullMethodName("pulumirpc.ResourceProvider/GetPluginInfo")
            .build();

    /**
     * Takes turns between the two, so that a change in the machine's load meets both.
     *
     * @param plugin the folder of an installed platform archive
     */
    static StartUp measure(Path plugin, Path scratch, int rounds) throws IOException, InterruptedException {
        Path helloClass = scratch.resolve(Hello.class.getName().replace('.', '/') + ".class");
        Files.createDirectories(helloClass.getParent());
        try (InputStream bytes = Objects.requireNonNull(Hello.class.getResourceAsStream("Hello.class"))) {
            Files.copy(bytes, helloClass);
        }
        String java = plugin.resolve("runtime/bin/java").toString();
        String launcher = plugin.resolve("pulumi-resource-proxmox").toString();
        // A JDK ships with a class-data archive. A linked runtime may have none, which would make the bare JVM slow.
        String classData = "-XX:SharedArchiveFile=" + scratch.resolve("bare.jsa");
        BenchmarkRun.execute(List.of(java, classData, "-Xshare:dump"), scratch, Map.of(), List.of());
        List<Double> bare = new ArrayList<>();
        List<Double> launched = new ArrayList<>();
        for (int round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
            bare.add(time(false, java, classData, "-Xshare:on", "-cp", scratch.toString(), Hello.class.getName()));
            launched.add(time(true, launcher));
        }
        return new StartUp(
                Median.of(bare.subList(WARM_UP_ROUNDS, bare.size()), Double::doubleValue),
                Median.of(launched.subList(WARM_UP_ROUNDS, launched.size()), Double::doubleValue));
    }

    private static double time(boolean isPlugin, String... command) throws IOException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            String firstLine = process.inputReader(UTF_8).readLine();
            if (isPlugin) {
                askForPluginInfo(Integer.parseInt(firstLine));
            }
            return (System.nanoTime() - start) / 1e9;
        } finally {
            process.destroyForcibly().onExit().join();
        }
    }

    private static void askForPluginInfo(int port) {
        ManagedChannel channel = OkHttpChannelBuilder.forAddress("127.0.0.1", port, InsecureChannelCredentials.create())
                .build();
        try {
            ClientCalls.blockingUnaryCall(channel, GET_PLUGIN_INFO, CallOptions.DEFAULT, InputStream.nullInputStream());
        } finally {
            channel.shutdownNow();
        }
    }
}
