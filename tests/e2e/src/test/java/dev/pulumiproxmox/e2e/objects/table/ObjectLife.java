package dev.pulumiproxmox.e2e.objects.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.pulumiproxmox.e2e.harness.EngineStack;
import dev.pulumiproxmox.e2e.harness.Run;
import dev.pulumiproxmox.e2e.harness.Stack;
import dev.pulumiproxmox.e2e.harness.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes one object through its life. Drift comes from a copy of its stack, whose writes the stack knows nothing of. */
final class ObjectLife implements AutoCloseable {
    private static final String NAME = "it";
    private static final String NO_PREVIEW = "--skip-preview";

    private final LossyProxy cluster;
    private final ObjectCase object;
    private final EngineStack needs;
    private final EngineStack stack;

    ObjectLife(LossyProxy cluster, ObjectCase object) {
        this.cluster = cluster;
        this.object = object;
        needs = new EngineStack(cluster.environment());
        stack = new EngineStack(cluster.environment());
    }

    void run() {
        needs.program(object.needs()).up(NO_PREVIEW);
        ApiView absent = view(object.properties());
        step("create", this::create);
        step("import", () -> imports(object.properties()));
        step("delete by another", () -> comesBackAfterADelete(absent));
        object.edits().forEach(edit -> step("edit " + edit.set(), () -> edit(edit)));
        step("destroy", () -> {
            stack.destroy();
            assertThat(view(object.properties())).isEqualTo(absent);
        });
        loseEachReply(absent);
    }

    private void create() {
        assertThat(declare(stack, object.properties()).up().changes()).containsExactly("create " + NAME);
        view(object.properties()).assertShows(object.shows());
        assertSettled(stack);
    }

    /** Returns the properties that the import prints. */
    private ObjectNode imports(ObjectNode properties) {
        var other = new EngineStack(cluster.environment());
        cluster.loseReplyTo(0);
        Run run = other.importResource(NAME, object.type(), ObjectCase.fill(object.id(), properties));
        assertThat(run.errors()).isEmpty();
        assertThat(cluster.writes()).isEmpty();
        assertSettled(other);
        return (ObjectNode) other.program().at("/resources/" + NAME + "/properties");
    }

    private void comesBackAfterADelete(ApiView absent) {
        ApiView before = view(object.properties());
        stack.copy().destroy();
        assertThat(view(object.properties())).isEqualTo(absent);
        stack.up("--refresh");
        assertThat(view(object.properties())).isEqualTo(before);
    }

    private void edit(ObjectCase.Edit edit) {
        ObjectNode original = object.properties();
        ObjectNode properties = edit.madeTo(original);
        ApiView before = view(original);

        Run run = declare(stack, properties).up();

        assertThat(run.op(NAME)).isEqualTo(edit.replaces() ? "replace" : "update");
        ApiView edited = view(properties);
        edited.assertShows(edit.shows());
        assertSettled(stack);
        ApiView undone = before.with(edit.leaves());
        if (!edit.replaces()) {
            assertThat(edited).as("the edit must show").isNotEqualTo(before);
            if (!edited.equals(undone)) repairsDrift(properties, edited);
        }

        declare(stack, original).up(NO_PREVIEW);

        assertThat(view(original)).as("after the edit is undone").isEqualTo(undone);
        if (!ObjectCase.fill(object.id(), properties).equals(ObjectCase.fill(object.id(), original))) {
            assertThat(view(properties)).as("the object that was replaced").isNotEqualTo(edited);
        }
        assertSettled(stack);
    }

    private void repairsDrift(ObjectNode properties, ApiView edited) {
        JsonNode declared = stack.state(NAME).inputs();
        declare(stack.copy(), object.properties()).up(NO_PREVIEW);

        stack.refresh();

        assertThat(stack.state(NAME).inputs())
                .as("the inputs once a refresh has seen drift")
                .isNotEqualTo(declared);
        assertThat(stack.up(NO_PREVIEW).op(NAME)).isEqualTo("update");
        assertThat(view(properties)).as("after drift is repaired").isEqualTo(edited);
    }

    /** Plays the same runs once with no fault, and then once for each write that the longest of them sends. */
    private void loseEachReply(ApiView absent) {
        ObjectNode all = object.withAllEdits();
        Optional<ObjectNode> none = Optional.empty();
        List<Optional<ObjectNode>> programs = List.of(
                Optional.of(object.properties()),
                Optional.of(all),
                Optional.of(object.properties()),
                none,
                Optional.of(all),
                none);
        List<ApiView> expected = new ArrayList<>();
        int mostWrites = 0;
        for (Optional<ObjectNode> program : programs) {
            step("go to " + program, () -> reach(program, 0));
            mostWrites = Math.max(mostWrites, cluster.writes().size());
            expected.add(view(all));
        }
        assertThat(expected.get(4)).as("created with all the edits").isEqualTo(expected.get(1));
        assertThat(List.of(expected.get(3), expected.get(5))).containsOnly(absent);
        assertThat(mostWrites).isPositive();
        step("create from an import", () -> recreatesFromAnImport(all, expected.get(1)));
        for (int nth = 1; nth <= mostWrites; nth++) {
            for (int i = 0; i < programs.size(); i++) {
                int lost = nth;
                int index = i;
                step("lose reply " + lost + " on the way to " + programs.get(index), () -> {
                    reach(programs.get(index), lost);
                    boolean wasLost = cluster.writes().size() >= lost;
                    assertThat(view(all)).as("after %s", cluster.writes()).isEqualTo(expected.get(index));
                    if (wasLost) assertSettled(stack);
                });
            }
        }
    }

    /** An import must print all that the object has. */
    private void recreatesFromAnImport(ObjectNode properties, ApiView expected) {
        reach(Optional.of(properties), 0);
        ObjectNode printed = imports(properties);
        reach(Optional.empty(), 0);
        reach(Optional.of(printed), 0);
        assertThat(view(properties)).as("made from %s", printed).isEqualTo(expected);
        reach(Optional.empty(), 0);
    }

    /** One run must be enough, even if it loses a reply. */
    private void reach(Optional<ObjectNode> properties, int lostReply) {
        cluster.loseReplyTo(lostReply);
        properties.ifPresentOrElse(
                present -> declare(stack, present), () -> stack.program(Values.JSON.createObjectNode()));
        stack.up(NO_PREVIEW);
    }

    private void assertSettled(Stack target) {
        cluster.loseReplyTo(0);
        target.assertSettled();
        assertThat(cluster.writes()).as("the writes of previews and a refresh").isEmpty();
    }

    private Stack declare(Stack target, JsonNode properties) {
        return target.resource(NAME, object.type(), properties.toString());
    }

    private ApiView view(JsonNode properties) {
        return ApiView.of(cluster, object, properties);
    }

    private void step(String name, Runnable work) {
        try {
            work.run();
        } catch (AssertionError failure) {
            throw new AssertionError(object + ", " + name + ": " + failure.getMessage(), failure);
        }
    }

    /** A failure leaves nothing behind in a real cluster, if the provider can still destroy. */
    @Override
    public void close() {
        cluster.loseReplyTo(0);
        try {
            stack.destroy();
        } finally {
            needs.destroy();
        }
    }
}
