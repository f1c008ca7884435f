package dev.ranksum;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import dev.ranksum.files.Trees;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.run.Run;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Words;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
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
      text       |
      stats      |
      files      | text
      model      | text stats
      scenario   | text stats files model
      vcs        | text files model scenario
      launch     | text files model vcs
      instrument | text model launch input profile
      collect    | text files model input scenario field profile instrument
      input      | text files model
      field      | text stats files model input
      profile    | text stats files model input stored trace field
      trace      | text files model input
      verdict    | text stats model
      explain    | text stats model
      stored     | text stats model explain
      baseline   | text stats files model explain stored field
      history    | text stats files model stored
      chart      | text stats model explain
      report     | text stats model explain stored history chart
      suite      | text files model launch
      experiment | text stats files model launch suite instrument input profile trace field collect
      derive     | stats model
      compare    | text model instrument experiment derive verdict
      run        | text stats files model scenario vcs launch input profile trace verdict explain stored baseline history report experiment field derive compare collect instrument
      bisect     | text stats files model vcs launch verdict explain stored baseline history report experiment run field compare
      setup      | text files model scenario vcs launch instrument suite
      engine     | text model scenario run
      cli        | text model launch input profile trace baseline report experiment run bisect setup engine field explain collect
      """)
  void eachPackageUsesOnlyWhatLiesBeneathIt(String name, String allowed) {
    Set<String> used =
        CLASSES.stream()
            .filter(type -> (type.getPackageName() + ".").startsWith("dev.ranksum." + name + "."))
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .map(dependency -> dependency.getTargetClass().getPackageName())
            .filter(target -> target.startsWith("dev.ranksum."))
            .map(target -> target.split("\\.", -1)[2])
            .collect(toSet());
    assertThat(used).contains(name).isSubsetOf((name + " " + allowed).split(" ", -1));
  }

  @Test
  void packagesHaveNoCyclesAndAreNullMarked() {
    slices().matching("dev.ranksum.(**)").should().beFreeOfCycles().check(CLASSES);
    slices().matching("dev.ranksum.(*)..").should().beFreeOfCycles().check(CLASSES);
    assertThat(CLASSES.stream().map(JavaClass::getPackage))
        .allMatch(one -> one.isAnnotatedWith(NullMarked.class));
  }

  @Test
  void onlyLaunchAndVcsStartProcessesAndOnlyScenarioKnowsYaml() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..launch..", "..vcs..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Process.class)
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackage("..scenario..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.yaml..")
        .check(CLASSES);
  }

  @ParameterizedTest
  @CsvSource({
    "launch.batch.slurm, launch.runtimes",
    "launch.batch.pbs, launch.runtimes",
    "launch.batch.flux, launch.runtimes",
    "launch.batch.lsf, launch.runtimes",
    "launch.batch.gridengine, launch.runtimes",
    "instrument.probe, instrument.registry",
    "instrument.io, instrument.registry",
    "instrument.safety, instrument.registry",
    "instrument.work, instrument.registry",
    "instrument.memcheck, instrument.registry",
    "instrument.memory, instrument.registry",
    "suite.ctest, suite.registry",
    "suite.pytest, suite.registry"
  })
  void onlyItsListNamesAnImplementationOfASeam(String implementation, String list) {
    String inside = "dev.ranksum." + implementation + "..";
    noClasses()
        .that()
        .resideOutsideOfPackages(inside, "dev.ranksum." + list)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(inside)
        .check(CLASSES);
  }

  @Test
  void onlyTheirListNamesTheReadersOfOtherTools() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..profile.format..", "..profile.simulated", "dev.ranksum.collect")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..profile.format.*..")
        .check(CLASSES);
  }

  @Test
  void theModelKnowsNoJsonAndTheRulesWriteNoSentences() {
    noClasses()
        .that()
        .resideInAnyPackage("..model..", "..stats..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.fasterxml..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("..verdict..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Words.class)
        .check(CLASSES);
  }

  /** The packages that are left out get a folder to work in, and no other. */
  @Test
  void whatAUserCanReachIsDeletedOnlyThroughOwned() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.ranksum.files", "..launch..", "..vcs..")
        .should()
        .accessTargetWhere(
            describe(
                "a file is deleted",
                access ->
                    access.getName().matches("(force)?[dD]elete.*|clean.*")
                        && access
                            .getTargetOwner()
                            .getName()
                            .matches(".*\\.(Files?|FileUtils|PathUtils)")))
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.ranksum.files", "..launch..", "..vcs..", "..experiment..", "..setup.trial..")
        .should()
        .accessTargetWhere(
            describe(
                "a tree is deleted",
                access ->
                    access.getName().matches("delete|discard")
                        && access.getTargetOwner().isEquivalentTo(Trees.class)))
        .check(CLASSES);
  }

  @ParameterizedTest
  @CsvSource({
    "experiment, model.baseline",
    "experiment, model.result",
    "derive, model.baseline",
    "derive, model.result",
    "instrument, model.baseline",
    "instrument, model.result",
    "verdict, launch"
  })
  void aStageKnowsNothingOfTheLaterOnes(String stage, String unknown) {
    noClasses()
        .that()
        .resideInAPackage("dev.ranksum." + stage + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.ranksum." + unknown + "..")
        .check(CLASSES);
  }

  @Test
  void onlyTheJudgeMakesOrChangesAVerdict() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..verdict..", "..model.result..", "..stored..")
        .should()
        .callCodeUnitWhere(
            DescribedPredicate.describe(
                "sets a verdict",
                call ->
                    call.getTargetOwner().isEquivalentTo(MetricResult.class)
                        && call.getTarget().getRawParameterTypes().stream()
                            .anyMatch(type -> type.isEquivalentTo(Verdict.class))))
        .check(CLASSES);
  }

  @Test
  void noFolderIsAHeap() {
    assertThat(
            CLASSES.stream()
                .filter(JavaClass::isTopLevelClass)
                .collect(groupingBy(JavaClass::getPackageName, Collectors.counting())))
        .allSatisfy((name, files) -> assertThat(files).as(name).isLessThanOrEqualTo(21));
  }

  @Test
  void noTwoTopLevelClassesShareASimpleName() {
    assertThat(
            CLASSES.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void judgingDoesNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage("..verdict..", "..stats..", "..explain..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.io..", "java.nio..", "java.net..")
        .check(CLASSES);
  }

  /** A path is only a name there. */
  @Test
  void theModelDoesNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAPackage("..model..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("java.io..", "java.nio..", "java.net..")
                .and(not(belongToAnyOf(Path.class)))
                .or(belongToAnyOf(System.class, Digest.class, Resource.class)))
        .orShould()
        .accessTargetWhere(
            describe(
                "a path is looked up",
                access -> access.getName().matches("toRealPath|getResource.*")))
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
