package dev.pulumiproxmox.e2e.project;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Supplier;
import com.google.common.base.Suppliers;
import dev.pulumiproxmox.e2e.harness.Command;
import dev.pulumiproxmox.e2e.harness.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A language whose SDK {@code scripts/languages} installs. The commands find its folder in {@code $FOLDER}. */
enum Language {
    PYTHON(
            "python",
            "PYTHONPATH=\"$FOLDER/packages\" \"$FOLDER/../venv/bin/python\" \"$FOLDER/main.py\"",
            "example%d.py",
            "PYTHONPATH=packages ../venv/bin/mypy --strict \"$EXAMPLES\""),
    TYPESCRIPT(
            "nodejs",
            "node \"$FOLDER/bin/main.js\"",
            "example%d.ts",
            "../node_modules/.bin/tsc --noEmit --strict --skipLibCheck --module nodenext \"$EXAMPLES\"/*.ts"),
    GO("go", "\"$FOLDER/program\"", "example%d/main.go", "go vet \"$EXAMPLES\"/...");

    private static final Supplier<Path> INSTALLED = Suppliers.memoize(() -> {
        Command.run(Project.ROOT, Project.tools(), "scripts/languages");
        return Project.ROOT.resolve(".work/languages");
    });

    final String runtime;
    final String runProgram;
    final String exampleFile;
    final String checkExamples;

    Language(String runtime, String runProgram, String exampleFile, String checkExamples) {
        this.runtime = runtime;
        this.runProgram = runProgram;
        this.exampleFile = exampleFile;
        this.checkExamples = checkExamples;
    }

    static boolean toolsAreInstalled() {
        List<String> check = List.of("bash", "-c", "source scripts/lib/languages.sh && has_language_tools");
        return new Command(Project.ROOT, Map.of(), check).await().exitCode() == 0;
    }

    /** The copy of its program from {@code tests/languages}, with the SDK installed. Skips the test without the tools. */
    Path folder() {
        assumeTrue(toolsAreInstalled(), "needs go, npm and python3");
        return INSTALLED.get().resolve(toString());
    }

    /** Its name on a block of code. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
