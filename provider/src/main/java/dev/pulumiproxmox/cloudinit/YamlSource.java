package dev.pulumiproxmox.cloudinit;

import org.yaml.snakeyaml.reader.StreamReader;

/**
 * A document made quick to parse, with the same shape and the same lines. SnakeYAML's time grows with the square of a
 * line's length, and an embedded file is often one line of several megabytes.
 *
 * @param cutAtLine the line that was still too long, in which the text now ends; else 0
 */
record YamlSource(String text, int cutAtLine) {
    private static final int MAX_LINE = 128 * 1024;
    /** Longer than a YAML key may be, so that shortening a run never makes one valid. */
    private static final int MAX_RUN = 1100;

    static YamlSource of(String document) throws MalformedDocument {
        StringBuilder text = new StringBuilder();
        int line = 1;
        int lineStart = 0;
        int run = 0;
        for (int at = 0; at < document.length(); ) {
            int character = document.codePointAt(at);
            at += Character.charCount(character);
            if (!StreamReader.isPrintable(character)) {
                throw new MalformedDocument(
                        "line " + line + " holds a control character, which YAML forbids",
                        "Remove it, and check that the file was saved as UTF-8");
            }
            run = isBase64(character) ? run + 1 : 0;
            if (character == '/' && document.startsWith("\\", at - 2)) {
                // cloud-init knows JSON's escaped slash, and SnakeYAML does not.
                text.append('n');
            } else if (run <= MAX_RUN) {
                // SnakeYAML fails on a surrogate pair that straddles the end of its buffer.
                text.append(Character.isBmpCodePoint(character) ? (char) character : '\uFFFD');
            }
            if (character == '\n') {
                line++;
                lineStart = text.length();
            } else if (text.length() - lineStart > MAX_LINE) {
                return new YamlSource(text.toString(), line);
            }
        }
        return new YamlSource(text.toString(), 0);
    }

    private static boolean isBase64(int character) {
        return character < 128
                && (Character.isLetterOrDigit(character) || character == '+' || character == '/' || character == '=');
    }
}
