package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.testing.Python;
import dev.ranksum.testing.Sandbox;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Meshes with several points in one place, or with several time steps, as VTK writes them. */
class MeshCopiesTest {
  @TempDir static Path files;

  @BeforeAll
  static void write() throws Exception {
    Python.run(
        files,
        """
        import random
        from vtkmodules.vtkCommonCore import vtkPoints, vtkDoubleArray
        from vtkmodules.vtkCommonDataModel import vtkUnstructuredGrid
        from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridWriter
        def array(name, values):
            a = vtkDoubleArray(); a.SetName(name)
            for value in values: a.InsertNextValue(value)
            return a
        # Cells with the same owner share their points.
        def mesh(value, owner=lambda i, j: (i, j), seed=0, shift=0., time=0., trade=False):
            cells = [(i, j) for i in range(4) for j in range(4)]
            random.Random(seed).shuffle(cells)
            grid, points, ids, u, quads = vtkUnstructuredGrid(), vtkPoints(), {}, [], {}
            points.SetDataTypeToDouble()
            for i, j in cells:
                for x, y in (i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1):
                    if (owner(i, j), x, y) not in ids:
                        ids[owner(i, j), x, y] = points.InsertNextPoint(x + shift, y * 1e-3, 0)
                        u.append(value(i, j))
                    quads.setdefault((i, j), []).append(ids[owner(i, j), x, y])
            if trade: quads[0, 0][1], quads[1, 0][0] = quads[1, 0][0], quads[0, 0][1]
            for cell in cells: grid.InsertNextCell(9, 4, quads[cell])
            grid.SetPoints(points)
            grid.GetPointData().AddArray(array("u", u))
            grid.GetFieldData().AddArray(array("TIME", [time]))
            return grid
        def write(name, *grids):
            w = vtkXMLUnstructuredGridWriter(); w.SetFileName(name + ".vtu"); w.SetInputData(grids[0])
            if len(grids) == 1: return w.Write()
            w.SetNumberOfTimeSteps(len(grids)); w.Start()
            for step, grid in enumerate(grids):
                grid.GetPoints().Modified(); grid.GetCells().Modified()
                w.SetInputData(grid); w.WriteNextTime(step)
            w.Stop()
        board = lambda i, j: 1000. if (i + j) % 2 else 1.
        write("board", mesh(board))
        write("shuffled", mesh(board, seed=1))
        write("shifted", mesh(board, seed=2, shift=1e-9))
        write("flipped", mesh(lambda i, j: 1000. if (i, j) == (1, 1) else board(i, j), seed=1))
        write("hidden", mesh(lambda i, j: 1.5 if (i, j) == (1, 1) else board(i, j) * 1.005))
        write("traded", mesh(board, trade=True))
        write("late", mesh(board, time=1.))
        # Two materials, each continuous in itself, with the jump at x = 2.
        def halves(left, right):
            grid = mesh(lambda i, j: 0., owner=lambda i, j: i < 2)
            u = grid.GetPointData().GetArray("u")
            for cell in range(16):
                corners = grid.GetCell(cell).GetPointIds()
                ids = [corners.GetId(k) for k in range(4)]
                for k in ids:
                    if grid.GetPoint(k)[:2] == (2, 2e-3): u.SetValue(k, left if grid.GetPoint(ids[0])[0] < 2 else right)
            return grid
        write("halves", halves(1, 5)); write("swapped", halves(5, 1))
        for name, shift in ("steps", .25), ("steps2", .25), ("moved", .5):
            write(name, mesh(board), mesh(board, shift=shift))
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      board  | shuffled |                 |
      board  | shifted  | --absolute=1e-8 |
      board  | flipped  |                 | u: 4 of
      board  | hidden   | --band=1%       | 1 -> 1.5
      board  | traded   |                 | u: 2 of
      board  | late     |                 | @TIME
      halves | swapped  |                 | u: 2 of
      steps  | steps2   |                 |
      steps  | moved    |                 | Points (2)
      """)
  void eachCopyIsComparedWithThatOfItsCell(String before, String now, String option, String words) {
    new Sandbox(files)
        .ranksum(
            Stream.of("compare", before + ".vtu", now + ".vtu", option)
                .filter(Objects::nonNull)
                .toArray(String[]::new))
        .expect(words == null ? OK : REGRESSED, requireNonNullElse(words, "passed"));
  }
}
