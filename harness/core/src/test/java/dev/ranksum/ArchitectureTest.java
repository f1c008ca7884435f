package dev.ranksum;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import dev.ranksum.run.Run;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.ranksum");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      text     |
      files    | text
      model    | text
      scenario | text files model
      launch   | text files model
      profile  | text files model
      verdict  | text model
      baseline | text files model
      chart    | text model
          history  | text files model
          report   | text files model chart history
      run      | text files model scenario launch profile verdict baseline history report
      engine   | text model scenario run
      cli      | text files model scenario launch profile baseline report run engine
      """)
  void eachPackageUsesOnlyWhatLiesBeneathIt(String name, String allowed) {
    Set<String> used =
        CLASSES.stream()
            .filter(type -> type.getPackageName().equals("dev.ranksum." + name))
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .map(dependency -> dependency.getTargetClass().getPackageName())
            .filter(target -> target.startsWith("dev.ranksum."))
            .map(target -> target.substring("dev.ranksum.".length()))
            .collect(toSet());
    assertThat(used).contains(name).isSubsetOf((name + " " + allowed).split(" ", -1));
  }

  @Test
  void packagesHaveNoCyclesAndAreNullMarked() {
    slices().matching("dev.ranksum.(*)..").should().beFreeOfCycles().check(CLASSES);
    assertThat(CLASSES.stream().map(JavaClass::getPackage))
        .allMatch(one -> one.isAnnotatedWith(NullMarked.class));
  }

  @Test
  void onlyLaunchStartsProcessesAndOnlyScenarioKnowsYaml() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..launch..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Process.class)
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackage("..scenario..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..*yaml..")
        .check(CLASSES);
  }

  @Test
  void verdictDoesNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAPackage("..verdict..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.io..", "java.nio..", "java.net..")
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandLineTouchesStandardStreamsAndRunsOnlyThroughTheEngine() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..cli..")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("..cli..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Run.class)
        .check(CLASSES);
  }
}
