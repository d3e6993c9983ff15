package io.podium.system;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.ComponentScan;

/** The rules between the modules. */
class StructureIT {
    private static final String[] FRAMEWORKS = {"org.springframework..", "org.apache.kafka..", "kafka.."};
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.podium")
            .that(not(resideInAPackage("io.podium.testing..")));

    @Test
    void servicesNeverDependOnEachOther() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("core")
                .definedBy("io.podium.core..")
                .layer("platform")
                .definedBy("io.podium.platform..")
                .layer("ingest")
                .definedBy("io.podium.ingest..")
                .layer("counter")
                .definedBy("io.podium.counter..")
                .layer("api")
                .definedBy("io.podium.api..")
                .layer("cli")
                .definedBy("io.podium.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("platform")
                .mayOnlyAccessLayers("core")
                .whereLayer("ingest")
                .mayOnlyAccessLayers("core", "platform")
                .whereLayer("counter")
                .mayOnlyAccessLayers("core", "platform")
                .whereLayer("api")
                .mayOnlyAccessLayers("core", "platform")
                .check(PRODUCT);
    }

    /** News may use the charts' services as libraries, but not the other way round. */
    @Test
    void newsServicesNeverDependOnEachOtherAndTheChartsNotOnNews() {
        com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices()
                .matching("io.podium.news.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(
                        com.tngtech.archunit.base.DescribedPredicate.alwaysTrue(),
                        resideInAPackage("io.podium.news.common.."))
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackages("io.podium.news..", "io.podium.cli..")
                .should()
                .dependOnClassesThat(resideInAPackage("io.podium.news.."))
                .check(PRODUCT);
    }

    /** A rule on a package that does not exist fails, so a rename cannot switch one of these off. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "core",
                "counter.tally",
                "counter.dedupe",
                "counter.ledger",
                "counter.rank",
                "counter.merge",
                "news.stories.group",
                "news.stories.text",
                "cli.client"
            })
    void modelAlgorithmsAndClientsKnowNoKafkaOrSpring(String part) {
        noClasses()
                .that()
                .resideInAPackage("io.podium." + part + "..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(FRAMEWORKS))
                .check(PRODUCT);
    }

    @Test
    void nothingScansForComponents() {
        noClasses()
                .should()
                .beMetaAnnotatedWith(ComponentScan.class)
                .orShould()
                .beMetaAnnotatedWith(ConfigurationPropertiesScan.class)
                .check(PRODUCT);
    }

    /** The check for misspelt settings reads their names off record components. */
    @Test
    void settingsAreRecords() {
        classes()
                .that()
                .areAnnotatedWith(ConfigurationProperties.class)
                .should()
                .beRecords()
                .check(PRODUCT);
    }

    /** NullAway passes over a package that is not marked. */
    @Test
    void everyWrittenPackageIsNullMarked() {
        assertThat(PRODUCT.stream()
                        .map(JavaClass::getPackage)
                        .filter(part -> !part.getName().endsWith(".proto") && !part.isAnnotatedWith(NullMarked.class))
                        .map(part -> part.getName())
                        .distinct())
                .isEmpty();
    }
}
