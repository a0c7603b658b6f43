package dev.pulumiproxmox.protocol.rpc;

import dev.pulumiproxmox.protocol.Call;
import dev.pulumiproxmox.protocol.EngineLog;
import dev.pulumiproxmox.protocol.PartialFailure;
import dev.pulumiproxmox.protocol.model.Props;
import dev.pulumiproxmox.protocol.model.Value;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link Call} that keeps the secrets of its request out of all its messages. */
final class EngineCall implements Call {
    /** Masking a shorter text would garble messages, and the gaps would give the secret away. */
    private static final int SHORTEST_SECRET = 4;

    /** What the calls of one run of the provider share. */
    record Run(
            EngineLog log,
            CountDownLatch cancelled,
            Set<String> secrets,
            ShownWarnings warned,
            AtomicReference<String> providerId,
            DeclaredResources declared) {
        Run(EngineLog log) {
            this(
                    log,
                    new CountDownLatch(1),
                    ConcurrentHashMap.newKeySet(),
                    new ShownWarnings(),
                    new AtomicReference<>(""),
                    new DeclaredResources());
        }
    }

    private final Run run;
    private final String urn;
    private final double timeoutSeconds;
    private final Set<String> secrets = ConcurrentHashMap.newKeySet();
    private volatile String lastProgress = "";

    EngineCall(Run run, String urn, double timeoutSeconds) {
        this.run = run;
        this.urn = urn;
        this.timeoutSeconds = timeoutSeconds;
    }

    static List<String> secretTexts(Props<?> props) {
        return props.withDeclaredSecrets().secrets().stream()
                .flatMap(path -> Stream.ofNullable(props.at(path)))
                .flatMap(Value::texts)
                .toList();
    }

    <T extends Record> Props<T> guard(Props<T> props) {
        secrets.addAll(secretTexts(props));
        return props;
    }

    String redact(String message) {
        String safe = message;
        List<String> longestFirst = Stream.concat(secrets.stream(), run.secrets().stream())
                .map(String::strip)
                .filter(secret -> secret.length() >= SHORTEST_SECRET)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
        for (String secret : longestFirst) {
            safe = safe.replace(secret, "[secret]");
        }
        return safe;
    }

    /** The message for a failure. For an unexpected one it says where it arose, but gives no stack trace. */
    String explain(Throwable failure) {
        Throwable cause =
                failure instanceof PartialFailure && failure.getCause() != null ? failure.getCause() : failure;
        if (cause.getClass().getName().startsWith("dev.pulumiproxmox.")) {
            return redact(String.valueOf(cause.getMessage()));
        }
        String place = Arrays.stream(cause.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.pulumiproxmox."))
                .findFirst()
                .map(frame -> " (" + frame.getFileName() + ", line " + frame.getLineNumber() + ")")
                .orElse("");
        return redact("The provider met a fault of its own; please report it: " + cause + place);
    }

    @Override
    public String urn() {
        return urn;
    }

    @Override
    public Optional<String> identity() {
        String providerId = Objects.requireNonNull(run.providerId().get());
        if (providerId.isEmpty()) return Optional.of(urn);
        // Use only the part of the URN after the stack's and the project's name, because both can be changed.
        return Wire.isUnknown(providerId) ? Optional.empty() : Optional.of(providerId + "::" + urn.split("::", 3)[2]);
    }

    @Override
    public boolean isDeclared() {
        return run.declared().contains(urn);
    }

    @Override
    public Set<String> keepersOf(String object) {
        return run.declared().keepersOf(object);
    }

    DeclaredResources declared() {
        return run.declared();
    }

    @Override
    public Optional<Duration> timeout() {
        return timeoutSeconds > 0 ? Optional.of(Duration.ofMillis((long) (timeoutSeconds * 1000))) : Optional.empty();
    }

    @Override
    public boolean awaitCancel(Duration longest) {
        try {
            return run.cancelled().await(longest.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    @Override
    public void progress(String text) {
        if (!text.equals(lastProgress)) {
            lastProgress = text;
            run.log().log(EngineLog.Severity.INFO, urn, redact(text), true);
        }
    }

    @Override
    public void info(String text) {
        run.log().log(EngineLog.Severity.INFO, urn, redact(text), false);
    }

    @Override
    public void warn(String text) {
        List<String> resources = run.warned().add(urn, text);
        if (resources.size() == 1) {
            run.log().log(EngineLog.Severity.WARNING, urn, redact(text), false);
        } else if (resources.size() == 2) {
            String first = resources.get(0);
            info("The warning on %s that begins \"%s...\" holds for this resource too, and is not repeated for others."
                    .formatted(first.substring(first.lastIndexOf(':') + 1), opening(redact(text))));
        }
    }

    private static String opening(String text) {
        return Arrays.stream(text.split("\\s+")).limit(3).collect(Collectors.joining(" "));
    }
}
