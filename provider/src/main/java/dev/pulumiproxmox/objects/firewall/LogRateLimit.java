package dev.pulumiproxmox.objects.firewall;

import dev.pulumiproxmox.protocol.model.Doc;
import dev.pulumiproxmox.protocol.model.Matches;
import dev.pulumiproxmox.protocol.model.Range;
import dev.pulumiproxmox.settings.Pve;
import org.jspecify.annotations.Nullable;

@Doc("A limit on the messages that the firewall logs.")
record LogRateLimit(
        @Doc("Whether there is a limit. The default is true.")
                @Pve(value = "log_ratelimit.enable", unset = "1", initial = "1")
                @Nullable
                Boolean enabled,
        @Doc("How many messages may be logged, such as `1/second`, which is the default.")
                @Matches(
                        value = "[1-9][0-9]*/(second|minute|hour|day)",
                        fix = "Give a number per second, minute, hour or day, such as 10/minute")
                @Pve("log_ratelimit.rate")
                @Nullable
                String rate,
        @Doc("How many are logged before the rate applies. The default is 5.")
                @Range(min = 0)
                @Pve("log_ratelimit.burst")
                @Nullable
                Integer burst) {}
