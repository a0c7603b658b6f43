package dev.pulumiproxmox.protocol.rpc;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Struct;
import dev.pulumiproxmox.protocol.model.PropertyPath;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.UserError;
import dev.pulumiproxmox.protocol.model.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Stores the output {@code __memory} as one short text: its protobuf {@code Struct}, deflated and in Base64. The engine
 * encodes the whole state again at every step, so each value in it costs time with the square of the stack's size.
 */
final class PackedMemory {
    private static final PropertyPath MEMORY = PropertyPath.of("__memory");

    private PackedMemory() {}

    static <T extends Record> Props<T> pack(Props<T> outputs) {
        if (!(outputs.at(MEMORY) instanceof Value.Fields memory)) return outputs;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream deflating = new DeflaterOutputStream(bytes)) {
            // With its keys sorted, the same memory is the same text, so a refresh that finds nothing changes no state.
            CodedOutputStream sorted = CodedOutputStream.newInstance(deflating);
            sorted.useDeterministicSerialization();
            Wire.write(memory).writeTo(sorted);
            sorted.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return outputs.with(MEMORY, new Value.Text(Base64.getEncoder().encodeToString(bytes.toByteArray())));
    }

    /** State of format 1 holds the object itself. */
    static <T extends Record> Props<T> unpack(Props<T> outputs) {
        if (!(outputs.at(MEMORY) instanceof Value.Text packed)) return outputs;
        try (InputStream inflating = new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(packed.value())))) {
            return outputs.with(
                    MEMORY,
                    Wire.read(Struct.parseFrom(inflating), outputs.type()).tree());
        } catch (IOException | IllegalArgumentException damaged) {
            throw new UserError(
                    "The stored __memory cannot be read. If the state was edited by hand, restore it or import the resource again.");
        }
    }
}
