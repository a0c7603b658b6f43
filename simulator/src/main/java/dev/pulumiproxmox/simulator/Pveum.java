package dev.pulumiproxmox.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pulumiproxmox.simulator.core.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Carries out the {@code pveum} commands that set up access, through the API. */
final class Pveum {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");

    private Pveum() {}

    static JsonNode run(ApiClient root, String commandLine) {
        Iterator<String> words = WORD.matcher(commandLine.replace("\\\n", " "))
                .results()
                .map(word ->
                        word.group().replaceAll("(?s)^(['\"])(.*)\\1$", "$2").replace("\\!", "!"))
                .iterator();
        var plain = new ArrayList<String>();
        var options = new HashMap<String, String>();
        while (words.hasNext()) {
            String word = words.next();
            if (word.startsWith("-")) {
                List<String> sides = Text.split(word.replaceFirst("^-+", ""), '=');
                // pveum takes any abbreviation, and these are the usual ones.
                options.put(
                        sides.get(0).replaceFirst("^(role|user|group|token|priv)$", "$1s"),
                        sides.size() > 1 ? sides.get(1) : words.next());
            } else {
                plain.add(word);
            }
        }
        String last = plain.get(plain.size() - 1);
        if (plain.size() == 6 && plain.subList(0, 4).equals(Text.list("pveum user token add"))) {
            return root.post("/access/users/" + plain.get(4) + "/token/" + last, options);
        }
        return switch (String.join(" ", plain.subList(0, plain.size() - 1))) {
            case "pveum user add" -> root.post("/access/users", with(options, "userid", last));
            case "pveum group add" -> root.post("/access/groups", with(options, "groupid", last));
            case "pveum role add" -> root.post("/access/roles", with(options, "roleid", last));
            case "pveum role modify" -> root.put("/access/roles/" + last, options);
            case "pveum pool add" -> root.post("/pools", with(options, "poolid", last));
            case "pveum pool modify" -> root.put("/pools", with(options, "poolid", last));
            case "pveum acl modify", "pveum aclmod" -> root.put("/access/acl", with(options, "path", last));
            case "pveum acl delete" -> root.put("/access/acl", with(with(options, "path", last), "delete", "1"));
            default ->
                throw new IllegalArgumentException("not a pveum command that the simulator knows: " + commandLine);
        };
    }

    private static Map<String, String> with(Map<String, String> options, String name, String value) {
        options.put(name, value);
        return options;
    }
}
