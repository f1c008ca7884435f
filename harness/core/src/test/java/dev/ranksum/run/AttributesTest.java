package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Python;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The numbers that files keep beside their arrays, and fields that no baseline could hold. */
class AttributesTest {
  private static final String SCENARIO = "scenarios/s/s.scenario.yaml";

  @TempDir static Path files;
  private Sandbox project;

  @BeforeAll
  static void write() throws Exception {
    Python.run(
        files,
        """
        import h5py, netCDF4, numpy as np
        def snapshot(path, charge=-1., a=.5, rank=0):
            with h5py.File(path, "w") as f:
                f["u"] = [1., 2.]
                f["x"] = [0., 1.]
                f["x"].make_scale("x")
                f["u"].dims[0].attach_scale(f["x"])
                f["u"].attrs.update(mesh=f["x"].ref, offset=-3., unset=np.nan)
                f.attrs.update(date=path, rank=rank)
                f.create_group("Header").attrs["scale_factor"] = a
                f.create_group("e/charge").attrs.update(value=charge, shape=[2])
        snapshot("a.h5"); snapshot("same.h5"); snapshot("charge.h5", charge=1.)
        snapshot("later.h5", a=.75); snapshot("rank.h5", rank=1)
        def packed(path, form, scale, fill, order):
            with netCDF4.Dataset(path, "w", format=form) as f:
                for name in order: f.createDimension(name, 2)
                u = f.createVariable("u", "i2", ("y", "x"), fill_value=fill)
                u.scale_factor, u.actual_range = scale, [scale, 4.]
                u[:] = [[1, 2], [3, 4]]
                f.time = 1.5
        packed("a.nc", "NETCDF3_CLASSIC", .5, -1, "xy"); packed("b.nc", "NETCDF4", .25, -9, "yx")
        """);
  }

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private Sandbox.Result compare(String before, String now, String... options) {
    return project.ranksum(
        Stream.concat(
                Stream.of(
                    "compare", files.resolve(before).toString(), files.resolve(now).toString()),
                Stream.of(options))
            .toArray(String[]::new));
  }

  private void input(String file, String as) throws IOException {
    Files.copy(
        files.resolve(file),
        project.write("scenarios/s/in/" + as, ""),
        StandardCopyOption.REPLACE_EXISTING);
  }

  private void scenario(String collect) throws IOException {
    project.scenario("s", "command: cp in/* .\nrepetitions: 1\ncollect: " + collect);
  }

  @Test
  void numbersCountUnlessTheyAreIgnored() {
    compare("a.h5", "same.h5")
        .expect(OK, "attributes that cannot be read are not compared: u@mesh.");
    compare("a.h5", "charge.h5").expect(REGRESSED, "e/charge@value", "name it under \"ignore\"");
    compare("a.h5", "charge.h5", "--variables", "e/charge").expect(REGRESSED);
    compare("a.h5", "charge.h5", "--variables", "u").expect(OK);
    compare("a.h5", "later.h5").expect(REGRESSED, "Header@scale_factor");
    for (String name : List.of("Header", "Header@scale_factor", "scale_factor", "*@*")) {
      compare("a.h5", "later.h5", "--ignore", name).expect(OK);
    }
    compare("a.h5", "same.h5", "--set", "attributes=mesh").expect(FAILED, "cannot read \"u@mesh\"");
  }

  @Test
  void howValuesAreStoredDoesNotCount() {
    assertThat(compare("a.nc", "b.nc").expect(OK, "2 metrics within tolerance").output())
        .doesNotContain("warning");
  }

  @Test
  void aBaselineWithoutAttributesIsHeldToThoseOfItsReference() throws IOException {
    input("a.h5", "out.h5");
    scenario("{format: field, files: out.h5, ignore: '*@*'}");
    project.runAndApprove();
    project.replace(SCENARIO, "*@*", "mesh");
    input("charge.h5", "out.h5");
    project.ranksum("run").expect(REGRESSED, "e/charge@value");

    input("same.h5", "out.h5");
    project.ranksum("run", "--fail-on", "new").expect(OK);
    project.ranksum("approve").expect(OK);
    assertThat(project.read("baselines/portable/s.json")).contains("e/charge@value");
  }

  @Test
  void twoCollectorsMayHaveAnAttributeOfOneNameAndLimitsAreForCells() throws IOException {
    input("a.h5", "one.h5");
    input("a.h5", "two.h5");
    scenario(
        "[{format: field, files: one.h5, ignore: x}, {format: field, files: two.h5, ignore: u}]\nexpect: {region: 'u*', above: 0}");
    project.runAndApprove();
    input("later.h5", "two.h5");
    project.ranksum("run").expect(REGRESSED, "Header@scale_factor (collector 2)", "0.5 -> 0.75");
  }

  @Test
  void theAttributeOfEachJoinedFileCounts() throws IOException {
    input("a.h5", "part0.h5");
    input("rank.h5", "part1.h5");
    scenario("{format: field, files: 'part*.h5', join: 0}");
    project.runAndApprove();
    input("charge.h5", "part1.h5");
    project.ranksum("run").expect(FAILED, "e/charge@value");
  }

  @Test
  void aFieldWithoutAFiniteCellIsApprovedOnlyWhereThatIsAllowed() throws IOException {
    project.write("scenarios/s/in/t.csv", "u,v\nnan,nan\nnan,1.5\n");
    scenario("{format: field, files: t.csv}");
    project.ranksum("run").expect(REGRESSED, "u: it has no finite cell", "allow_nan: \"u\"");
    project.ranksum("approve").expect(FAILED, "No baseline mends that");
    assertThat(project.baselines()).isEmpty();

    project.replace(SCENARIO, "t.csv", "t.csv, allow_nan: u");
    project.runAndApprove();
    project.ranksum("run").expect(OK);
    project.write("scenarios/s/in/t.csv", "u,v\nnan,nan\nnan,inf\n");
    project.ranksum("run").expect(REGRESSED, "allow_nan: \"v\"");
    project.ranksum("approve").expect(FAILED, "No baseline mends that");
  }

  @Test
  void aFieldThatVariesIsRedFromTheFirstRun() throws IOException {
    project.scenario(
        "s",
        """
        command: echo >>{{ source_dir }}/n; printf 'u\\n1.5\\n2.%s\\n' $(wc -l <{{ source_dir }}/n) >t.csv
        collect: {format: field, files: t.csv}
        """);
    project.ranksum("run").expect(REGRESSED, "u: it varies between repetitions");
    project.ranksum("approve").expect(FAILED, "No baseline mends that");
  }

  @Test
  void compareNamesWhatOnlyTheNewSideHas() throws IOException {
    project.write("a.csv", "u,v\n1.5,2.5\n");
    project.write("b.csv", "u,v,salt\n1.5,2.5,3.5\n");
    project
        .ranksum("compare", "a.csv", "b.csv", "--format", "field")
        .expect(OK, "only the new side has it: salt");
  }
}
