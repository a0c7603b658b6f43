package dev.pulumiproxmox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pulumiproxmox.protocol.rpc.PluginServer;
import dev.pulumiproxmox.protocol.schema.SchemaWriter;
import dev.pulumiproxmox.pve.WarmUp;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The plugin's entry point. The engine passes its own address last; {@code --schema} prints the schema. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        // The engine reads the port as the first line, and would show any other output to the user.
        PrintStream out = System.out;
        System.setOut(System.err);
        if (List.of(args).contains("--schema")) {
            out.write(SchemaWriter.write(ProxmoxProvider.definition(System.getenv()))
                    .getBytes(UTF_8));
            out.flush();
        } else if (List.of(args).contains("--train")) {
            train(out);
        } else {
            serve(args.length == 0 ? "" : args[args.length - 1], out);
            PluginServer.exitWithEngine();
        }
    }

    /** Serves each engine whose address is on standard input. Java makes its cache from one process, not from many. */
    private static void train(PrintStream out) throws IOException {
        var addresses = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String address = addresses.readLine(); address != null; address = addresses.readLine()) {
            serve(address, out);
        }
        System.exit(0);
    }

    private static void serve(String engine, PrintStream out) throws IOException {
        int port = PluginServer.start(
                ProxmoxProvider.definition(System.getenv()),
                Main::builtSchema,
                engine.matches("[^-].*:[0-9]+") ? engine : null);
        out.print(port + "\n");
        out.flush();
        WarmUp.run();
    }

    /** What {@code --schema} printed during the build. Writing it again would read the records of every resource. */
    private static String builtSchema() {
        try {
            return Files.readString(Path.of(System.getProperty("plugin.schema")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
