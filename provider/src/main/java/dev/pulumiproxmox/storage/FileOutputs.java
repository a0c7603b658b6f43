package dev.pulumiproxmox.storage;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.Stored;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the outputs that the file resources return to the engine. */
final class FileOutputs {
    private static final PropertyPath FILE_ID = PropertyPath.of("fileId");

    private FileOutputs() {}

    /** Null stands for a value that the preview does not know. */
    static <O extends Record> Props<O> with(Props<O> outputs, String name, @Nullable String value) {
        return outputs.with(PropertyPath.of(name), value == null ? Value.UNKNOWN : new Value.Text(value));
    }

    /** A weak secret can be guessed from its hash, so outputs that hold a hash are secret if any input is. */
    static <O extends Record> Props<O> secretWith(Props<?> inputs, Props<O> outputs, String... names) {
        // An earlier file may have been made from a secret, whatever the inputs are now.
        Props<O> marked =
                outputs.has(EarlierFiles.OUTPUT) ? outputs.withSecrets(List.of(EarlierFiles.OUTPUT)) : outputs;
        if (inputs.withDeclaredSecrets().secrets().stream().allMatch(FileLocator.NODES::covers)) return marked;
        return marked.withSecrets(Stream.concat(Stream.of("fileId", "fileName"), Stream.of(names))
                .map(PropertyPath::of)
                .toList());
    }

    /** The resource's id. It is the file's id unless that is secret, because Pulumi stores ids in plain text. */
    static String id(Props<?> outputs, Call call) {
        return !outputs.isSecret(FILE_ID) && outputs.at(FILE_ID) instanceof Value.Text fileId
                ? fileId.value()
                : "file-" + FileNames.urnHash(call.urn());
    }

    /** The stored resource with new outputs, and declared nodes cut down to those that have the file. */
    static <I extends Record, O extends Record> Stored<I, O> refreshed(
            Stored<I, O> stored, O outputs, FilePlacement declared, FileState live) {
        Props<I> inputs = stored.inputs();
        if (declared.nodes() != null) {
            List<String> left =
                    declared.nodes().stream().filter(live.nodes()::contains).toList();
            inputs = inputs.with(FileLocator.NODES, Value.Items.ofTexts(left));
        }
        return new Stored<>(
                stored.id(),
                inputs,
                Props.of(outputs).withSecrets(stored.outputs().secrets()));
    }
}
