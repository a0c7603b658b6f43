package dev.pulumiproxmox;

import dev.pulumiproxmox.protocol.Definition;
import dev.pulumiproxmox.protocol.rpc.PluginServer;
import dev.pulumiproxmox.protocol.schema.SchemaWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The plugin's entry point. The engine passes its own address last; {@code --schema} prints the schema. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Definition definition = ProxmoxProvider.definition(System.getenv());
        if (List.of(args).contains("--schema")) {
            System.out.write(SchemaWriter.write(definition).getBytes(StandardCharsets.UTF_8));
            System.out.flush();
            return;
        }
        String last = args.length == 0 ? "" : args[args.length - 1];
        PluginServer.serve(definition, last.matches("[^-].*:[0-9]+") ? last : null);
    }
}
