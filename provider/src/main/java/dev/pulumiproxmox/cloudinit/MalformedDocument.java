package dev.pulumiproxmox.cloudinit;

/** A document that cannot be read. It never carries the parser's own message, which quotes the text. */
final class MalformedDocument extends Exception {
    private static final long serialVersionUID = 1L;

    private final String reason;
    private final String fix;

    MalformedDocument(String reason, String fix) {
        super(reason);
        this.reason = reason;
        this.fix = fix;
    }

    String reason() {
        return reason;
    }

    String fix() {
        return fix;
    }
}
