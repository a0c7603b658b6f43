package dev.pulumiproxmox.simulator.fault;

import dev.pulumiproxmox.simulator.core.ApiError;
import dev.pulumiproxmox.simulator.core.Timeline;
import dev.pulumiproxmox.simulator.http.Replies;
import dev.pulumiproxmox.simulator.http.Response;
import java.io.IOException;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A fault for requests. Call {@link #nth} or {@link #times} first, because it is active as soon as it has an effect. */
public final class RequestFault extends Trigger<RequestFault> {
    private static final Map<Integer, String> REASONS = Map.of(
            502, "Bad Gateway",
            503, "Service Unavailable",
            595, "Connection refused",
            596, "Connection timed out",
            599, "Too many redirections");

    private final Predicate<LoggedRequest> matches;
    private volatile @Nullable Effect effect;

    /** Serves a request in its own way; {@code work} serves it as usual. Throwing hangs up. */
    public interface Effect {
        Response serve(Timeline.IoWork<Response> work) throws IOException;
    }

    RequestFault(Predicate<LoggedRequest> matches) {
        this.matches = matches;
    }

    /** Does the work, then hangs up. */
    public RequestFault loseReply() {
        return arm(work -> {
            work.run();
            throw new IOException("reply lost on purpose");
        });
    }

    /** Hangs up without doing the work. */
    public RequestFault loseRequest() {
        return arm(work -> {
            throw new IOException("request lost on purpose");
        });
    }

    /** Answers with an error, without doing the work. */
    public RequestFault answer(int status) {
        return answer(status, reasonFor(status));
    }

    public RequestFault answer(int status, String reason) {
        return arm(work -> error(status, reason));
    }

    /** Does the work, then answers with an error all the same. */
    public RequestFault answerAfterWork(int status) {
        return arm(work -> {
            work.run();
            return error(status, reasonFor(status));
        });
    }

    /** Runs {@code action} before the work. It may block, and it may call the simulator. */
    public RequestFault before(Runnable action) {
        return arm(work -> {
            action.run();
            return work.run();
        });
    }

    /** Runs {@code action} between the work and the reply. */
    public RequestFault after(Runnable action) {
        return arm(work -> {
            Response response = work.run();
            action.run();
            return response;
        });
    }

    @Override
    RequestFault self() {
        return this;
    }

    @Nullable
    Effect effectOn(LoggedRequest request) {
        Effect armed = effect;
        return armed != null && matches.test(request) && fires() ? armed : null;
    }

    private RequestFault arm(Effect what) {
        effect = what;
        return this;
    }

    private static String reasonFor(int status) {
        return REASONS.getOrDefault(status, "Internal Server Error");
    }

    /** What goes wrong between proxies has no body. */
    private static Response error(int status, String reason) throws IOException {
        return status > 501
                ? Response.plain(status, reason, "")
                : Replies.error(new ApiError(status, reason, Map.of()));
    }
}
