package dev.pulumiproxmox.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuestFilterTest {
    @ParameterizedTest
    @CsvSource({
        "WEB-1.lab, true",
        "web-1, false",
        "web-*, true",
        "*.lab, true",
        "*, true",
        "w*1*b, true",
        "web-1?lab, false",
        "web*web, false",
        "web-1.lab*lab, false"
    })
    void aStarIsTheOnlyWildcard(String pattern, boolean matches) {
        var vm = new GuestSummary(100, "Web-1.lab", "pve1", null, List.of(), false, "running");
        assertThat(new GuestFilter(pattern, null, null, null, null).matches(vm)).isEqualTo(matches);
    }
}
