package dev.pulumiproxmox.e2e.lives;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.image.ImageServer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The disk images, ISOs and OS templates that programs name: two of each, as local files and on a web server. */
final class Sources implements AutoCloseable {
    private final Map<String, ImageServer> servers = new TreeMap<>();
    private final Path folder;

    Sources(Path folder) throws IOException {
        this.folder = folder;
        for (String name : List.of("a.raw", "b.raw", "a.iso", "b.iso", "a.tar", "b.tar")) {
            servers.put(name, new ImageServer(Files.write(folder.resolve(name), bytes(name))));
        }
    }

    String url(String name) {
        return servers.get(name).url(name);
    }

    String path(String name) {
        return folder.resolve(name).toString();
    }

    /** The content that an Image's properties ask for. */
    static byte[] declaredBy(JsonNode properties) {
        Matcher name = Pattern.compile("/([ab]\\.(raw|iso|tar))[\"?]").matcher(properties.toString());
        assertThat(name.find()).isTrue();
        return bytes(name.group(1));
    }

    private static byte[] bytes(String name) {
        ByteBuffer content = ByteBuffer.allocate(name.endsWith(".iso") ? 18 * 2048 : 2048);
        if (name.endsWith(".iso")) {
            content.put(16 * 2048, "\1CD001".getBytes(UTF_8));
        }
        if (name.endsWith(".tar")) {
            content.put(257, "ustar".getBytes(UTF_8));
        }
        return content.put(1024, name.getBytes(UTF_8)).array();
    }

    @Override
    public void close() {
        servers.values().forEach(ImageServer::close);
    }
}
