package dev.pulumiproxmox;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackageBordersTest {
    private static final String OURS = "dev.pulumiproxmox.";
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.pulumiproxmox");

    @ParameterizedTest(name = "{0} does not use {1}")
    @CsvSource({
        "net, protocol pve config cloudinit storage vm lookup",
        "protocol, pve config cloudinit storage vm lookup",
        "pve, protocol config cloudinit storage vm lookup",
        "cloudinit, pve config storage vm lookup protocol.rpc",
        "vm.args, pve config storage vm.config vm.plan",
        "vm.config, config vm.plan vm.apply vm.birth",
        "vm.plan, config vm.apply vm.birth vm.preflight vm.output",
    })
    void aPackageKeepsToItsSide(String inside, String outside) {
        noClasses()
                .that()
                .resideInAPackage(OURS + inside + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(Arrays.stream(outside.split(" "))
                        .map(name -> OURS + name + "..")
                        .toArray(String[]::new))
                .check(SOURCE);
    }

    @Test
    void theTopPackagesFormNoCycle() {
        slices().matching(OURS + "(*)..").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void onlyTheRpcLayerKnowsGrpc() {
        noClasses()
                .that()
                .resideOutsideOfPackages(OURS + "protocol.rpc", "dev.pulumiproxmox")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.grpc..", "com.google.protobuf..", "pulumirpc..")
                .check(SOURCE);
    }

    @Test
    void whatCheckAndDiffRunCannotReachTheNetwork() {
        noClasses()
                .that()
                .resideInAnyPackage(OURS + "cloudinit..", OURS + "vm.config..", OURS + "vm.plan..", OURS + "vm.check..")
                .or()
                .haveSimpleName("VmDiff")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "okhttp3\\..*|java\\.net\\.(Socket|URL)|.*\\.(Cluster|PveApi|Connection|StorageFiles)")
                .check(SOURCE);
    }
}
