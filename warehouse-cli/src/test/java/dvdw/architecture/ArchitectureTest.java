package dvdw.architecture;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.AndFullName.Predicates.fullNameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dvdw.analytics.Analytics;
import dvdw.load.Loader;
import dvdw.quality.CheckRunner;
import dvdw.warehouse.Warehouse;
import org.junit.jupiter.api.Test;

/** The module and package rules of docs/architecture.md. */
class ArchitectureTest {
    private static final String[] ADAPTERS = {"dvdw.cli..", "dvdw.job..", "dvdw.console..", "dvdw.lab.."};
    private static final String[] ENGINE = {
        "dvdw.model..",
        "dvdw.source..",
        "dvdw.extract.file..",
        "dvdw.bulk..",
        "dvdw.metadata..",
        "dvdw.staging..",
        "dvdw.transform..",
        "dvdw.load..",
        "dvdw.backup.."
    };

    /** The main classes, without those that jOOQ generates. */
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes")
                    && !location.contains("-tests.jar")
                    && !location.contains("dvdw/schema/"))
            .importPackages("dvdw");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dvdw.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void modulesDependOnlyOnLowerLayers() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("adapters")
                .definedBy(ADAPTERS)
                .layer("api")
                .definedBy("dvdw.api..")
                .layer("rental model")
                .definedBy("dvdw.extract", "dvdw.star")
                .layer("analytics")
                .definedBy("dvdw.analytics..")
                .layer("simulator")
                .definedBy("dvdw.simulator..")
                .layer("engine")
                .definedBy(ENGINE)
                .layer("quality")
                .definedBy("dvdw.quality..")
                .layer("schema")
                .definedBy("dvdw.warehouse..", "dvdw.settings..")
                .layer("server")
                .definedBy("dvdw.server..")
                .whereLayer("adapters")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("api")
                .mayOnlyBeAccessedByLayers("adapters")
                .whereLayer("analytics")
                .mayOnlyAccessLayers("schema")
                .whereLayer("simulator")
                .mayOnlyAccessLayers("schema", "server")
                .whereLayer("rental model")
                .mayOnlyAccessLayers("engine")
                .whereLayer("engine")
                .mayOnlyAccessLayers("quality", "schema")
                .whereLayer("quality")
                .mayOnlyAccessLayers("schema")
                .whereLayer("schema")
                .mayOnlyAccessLayers("server")
                .whereLayer("server")
                .mayNotAccessAnyLayer()
                .check(CLASSES);
    }

    @Test
    void adaptersReachTheEngineThroughServices() {
        noClasses()
                .that()
                .resideInAnyPackage(ADAPTERS)
                .should()
                .dependOnClassesThat(resideInAnyPackage("dvdw.extract", "dvdw.star", "dvdw.metadata..", "dvdw.bulk..")
                        .or(belongToAnyOf(Loader.class, CheckRunner.class, Analytics.class)))
                .check(CLASSES);
    }

    @Test
    void connectorsDoNotUseTheWarehouse() {
        noClasses()
                .that()
                .resideInAPackage("dvdw.source..")
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("dvdw.schema..", "dvdw.staging..", "dvdw.metadata..", "dvdw.load..")
                                .or(belongToAnyOf(Warehouse.class)))
                .check(CLASSES);
    }

    @Test
    void onlyTheCommandLineChangesJvmWideState() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dvdw.cli..")
                .should()
                .callMethodWhere(target(fullNameMatching(
                        "java\\.lang\\.System\\.(set|clear|exit).*|java\\..*\\.setDefault\\(.*|.*\\.LogManager\\.reset.*"
                                + "|org\\.apache\\.poi\\..*\\.(ZipSecureFile|IOUtils|TempFile)\\.set(?!Thread).*")))
                .check(CLASSES);
    }
}
