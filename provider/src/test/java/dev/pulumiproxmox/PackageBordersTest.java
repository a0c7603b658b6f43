package dev.pulumiproxmox;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.pulumiproxmox.gate.Gate;
import dev.pulumiproxmox.gate.SameCluster;
import dev.pulumiproxmox.pve.ApiPath;
import dev.pulumiproxmox.pve.ApiRequest;
import dev.pulumiproxmox.pve.StorageFiles;
import dev.pulumiproxmox.settings.Catalog;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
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
        "settings, config gate cloudinit storage vm volume lookup protocol.rpc",
        "gate, cloudinit storage vm volume lookup",
        "volume, cloudinit storage vm lookup",
        "objects, cloudinit storage vm volume lookup",
        "vm.args, pve config storage vm.config vm.plan",
        "vm.config, config vm.plan vm.apply vm.create",
        "vm.plan, config vm.seed vm.apply vm.create vm.preflight vm.output",
        "vm.seed, config vm.apply vm.create vm.preflight vm.output",
        "guest, cloudinit storage vm container volume lookup objects",
        "vm, container",
        "container, vm storage volume lookup",
        "vm.step, config gate vm.plan vm.apply",
        "vm.state, vm.plan vm.seed vm.apply",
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
    void thePackagesFormNoCycle() {
        slices().matching(OURS + "(**)").should().beFreeOfCycles().check(SOURCE);
        slices().matching(OURS + "(*)..").should().beFreeOfCycles().check(SOURCE);
    }

    /** The API client refuses a destructive request that is not cleared, so this leaves no way round the gate. */
    @Test
    void onlyTheGateDestroysAnything() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Gate.class, StorageFiles.class)
                .should()
                .accessTargetWhere(target(name("cleared")).and(target(owner(equivalentTo(ApiRequest.class)))))
                .check(SOURCE);
        noClasses()
                .that()
                .doNotBelongToAnyOf(ApiRequest.class)
                .should()
                .callConstructor(ApiRequest.class, String.class, String.class, ApiPath.class, Map.class, boolean.class)
                .check(SOURCE);
        noClasses()
                .that()
                .doNotBelongToAnyOf(Gate.class)
                .should()
                .accessTargetWhere(target(name("delete")).and(target(owner(equivalentTo(StorageFiles.class)))))
                .check(SOURCE);
    }

    @Test
    void theSettingsPackageHasNoStaticState() {
        fields().that()
                .areDeclaredInClassesThat()
                .resideInAPackage(OURS + "settings")
                .and()
                .areStatic()
                .should()
                .beFinal()
                .andShould()
                .notHaveRawType(JavaClass.Predicates.assignableTo(Map.class)
                        .or(JavaClass.Predicates.assignableTo(Collection.class))
                        .or(equivalentTo(Catalog.class)))
                .check(SOURCE);
    }

    @Test
    void everyResourceIsBoundToItsCluster() {
        assertThat(ProxmoxProvider.definition(Map.of()).resources())
                .isNotEmpty()
                .hasOnlyElementsOfType(SameCluster.class);
    }

    @Test
    void noClassNameIsUsedTwice() {
        assertThat(SOURCE.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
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
                .resideInAnyPackage(
                        OURS + "cloudinit..",
                        OURS + "settings..",
                        OURS + "guest.config..",
                        OURS + "guest.check..",
                        OURS + "guest.plan..",
                        OURS + "guest.step..",
                        OURS + "container.check..",
                        OURS + "container.config..",
                        OURS + "container.plan..",
                        OURS + "container.step..",
                        OURS + "vm.config..",
                        OURS + "vm.plan..",
                        OURS + "vm.step..",
                        OURS + "vm.seed..",
                        OURS + "vm.check..")
                .or()
                .haveNameMatching(".*\\.(Guest|Vm|Container)Diff")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "okhttp3\\..*|java\\.net\\.(Socket|URL)|.*\\.(Cluster|PveApi|Connection|StorageFiles)")
                .check(SOURCE);
    }
}
