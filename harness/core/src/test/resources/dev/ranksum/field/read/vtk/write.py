"""Writes small grids and meshes with VTK and meshio, into the working folder."""
import itertools
import os

import meshio
import numpy as np
from vtkmodules import vtkIOParallelXML as parallel, vtkIOXML as serial
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import (
    vtkImageData, vtkPolyData, vtkRectilinearGrid, vtkStructuredGrid, vtkUnstructuredGrid)
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

NX, NY, NZ = 6, 4, 2
WHOLE = (0, NX, 0, NY, 0, NZ)
HEXAHEDRON = 12
CORNERS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]


def indices(x0, x1, y0, y1, z0, z1):
    return np.array([(i, j, k) for k in range(z0, z1) for j in range(y0, y1) for i in range(x0, x1)])


def code(at):
    """A value that spells its own indices."""
    return at @ np.array([1, 10, 100])


def on_points(at):
    return {"u": code(at) + 0.5, "v": (at * 0.25).astype("f4")}


def on_cells(at):
    return {"p": code(at) - 0.25, "id": code(at).astype("i8") + 2**60, "small": (-code(at)).astype("i2")}


def attach(data, arrays):
    for name, values in arrays.items():
        array = numpy_to_vtk(np.ascontiguousarray(values), deep=True)
        array.SetName(name)
        data.AddArray(array)


def points_of(coordinates):
    points = vtkPoints()
    points.SetData(numpy_to_vtk(coordinates, deep=True))
    return points


def grid(kind, extent):
    data = kind()
    data.SetExtent(extent)
    at = indices(*(end + i % 2 for i, end in enumerate(extent)))
    attach(data.GetPointData(), on_points(at))
    attach(data.GetCellData(), on_cells(indices(*extent)))
    if kind is vtkStructuredGrid:
        data.SetPoints(points_of(at * 0.1))
    if kind is vtkRectilinearGrid:
        for axis, name in enumerate("XYZ"):
            getattr(data, f"Set{name}Coordinates")(numpy_to_vtk(np.unique(at[:, axis]) * 0.1, deep=True))
    return data


CELLS = indices(*WHOLE)


def arrays(cells, seed=0):
    """Some of the cells and their points, both in a random order."""
    random = np.random.default_rng(seed)
    cells = random.permutation(cells)
    at = random.permutation(np.unique((cells[:, None] + CORNERS).reshape(-1, 3), axis=0))
    number = {tuple(place): i for i, place in enumerate(at)}
    links = np.array([[number[tuple(corner)] for corner in cell + CORNERS] for cell in cells])
    return dict(
        xyz=at * 0.1, links=links, types=np.full(len(cells), HEXAHEDRON), at=at, cells=cells,
        point=on_points(at), cell=on_cells(cells))


def mesh(parts, kind=vtkUnstructuredGrid):
    data = kind()
    data.SetPoints(points_of(parts["xyz"]))
    data.Allocate(len(parts["links"]))
    for shape, links in zip(parts["types"], parts["links"]):
        data.InsertNextCell(int(shape), len(links), links.tolist())
    attach(data.GetPointData(), parts["point"])
    attach(data.GetCellData(), parts["cell"])
    return data


def write(data, name, mode="raw", compressor="ZLib", header=64, order="Little"):
    writer = getattr(serial, "vtkXML" + data.GetClassName()[3:] + "Writer")()
    writer.SetInputData(data)
    writer.SetFileName(name)
    writer.SetDataMode({"ascii": 0, "binary": 1}.get(mode, 2))
    writer.SetEncodeAppendedData(mode == "base64")
    getattr(writer, "SetCompressorTypeTo" + compressor)()
    getattr(writer, f"SetByteOrderTo{order}Endian")()
    writer.SetHeaderType(header)
    writer.SetBlockSize(256)
    assert writer.Write()


class Pieces(VTKPythonAlgorithmBase):
    """Gives a parallel writer each piece that it asks for."""

    def __init__(self, kind, make):
        super().__init__(nInputPorts=0, outputType=kind.__name__)
        self.make = make
        self.structured = kind is not vtkUnstructuredGrid

    def RequestInformation(self, request, inputs, outputs):
        info = outputs.GetInformationObject(0)
        if self.structured:
            info.Set(Pipeline.WHOLE_EXTENT(), WHOLE, 6)
            info.Set(self.CAN_PRODUCE_SUB_EXTENT(), 1)
        else:
            info.Set(self.CAN_HANDLE_PIECE_REQUEST(), 1)
        return 1

    def RequestData(self, request, inputs, outputs):
        info = outputs.GetInformationObject(0)
        key = Pipeline.UPDATE_EXTENT() if self.structured else Pipeline.UPDATE_PIECE_NUMBER()
        self.GetOutputData(outputs, 0).ShallowCopy(self.make(info.Get(key)))
        return 1


def write_pieces(kind, make, name, count, layers=0):
    source = Pieces(kind, make)
    writer = getattr(parallel, "vtkXMLP" + kind.__name__[3:] + "Writer")()
    writer.SetInputConnection(source.GetOutputPort())
    writer.SetFileName(name)
    writer.SetNumberOfPieces(count)
    writer.SetEndPiece(count - 1)
    writer.SetGhostLevel(layers)
    assert writer.Write()


def slab(rank, layers=0):
    """Two layers of cells along x. Its ghosts hold values that must not count."""
    parts = arrays(CELLS[abs(CELLS[:, 0] - 2 * rank - 0.5) < 1 + layers], rank)
    if layers:
        ghosts = parts["cells"][:, 0] // 2 != rank
        parts["cell"]["vtkGhostType"] = ghosts.astype("u1")
        parts["cell"]["p"][ghosts] = 1e9
        parts["point"]["u"][abs(parts["at"][:, 0] - 2 * rank - 1) > 1] = 1e9
    return parts


def where(places, place):
    return int(np.flatnonzero((places == place).all(axis=1))[0])


def write_encodings():
    os.mkdir("forms")
    forms = itertools.product(["binary", "raw", "base64"], ["None", "ZLib", "LZ4"], [32, 64], ["Little", "Big"])
    for form in [("ascii", "None", 32, "Little"), *forms]:
        name = "forms/" + "-".join(map(str, form))
        write(grid(vtkImageData, WHOLE), name + ".vti", *form)
        write(mesh(arrays(CELLS)), name + ".vtu", *form)
    parts = arrays(CELLS, 5)
    other = meshio.Mesh(
        parts["xyz"], [("hexahedron", parts["links"])], parts["point"],
        {name: [values] for name, values in parts["cell"].items()})
    for compression, header in itertools.product([None, "zlib"], ["UInt32", "UInt64"]):
        meshio.vtu.write(f"forms/meshio-{compression}-{header}.vtu", other, True, compression, header)
    meshio.vtu.write("rounded.vtu", other, binary=False)
    meshio.vtk.write("legacy.vtk", other)
    write(mesh(parts), "lzma.vtu", compressor="LZMA")


def write_partitions():
    for kind, letter in [(vtkImageData, "i"), (vtkRectilinearGrid, "r"), (vtkStructuredGrid, "s")]:
        write(grid(kind, WHOLE), "whole.vt" + letter)
        write_pieces(kind, lambda extent: grid(kind, extent), "four.pvt" + letter, 4)
        write_pieces(kind, lambda extent: grid(kind, extent), "ghosts.pvt" + letter, 3, layers=1)
    write(mesh(arrays(CELLS)), "whole.vtu")
    kind = vtkUnstructuredGrid
    write_pieces(kind, lambda rank: mesh(slab(rank)) if rank < 3 else kind(), "four.pvtu", 4)
    write_pieces(kind, lambda rank: mesh(slab(rank, 1)), "ghosts.pvtu", 3, layers=1)
    for seed in [1, 2]:
        parts = arrays(CELLS[CELLS[:, 2] == 0], seed)
        write(mesh(dict(parts, links=parts["links"][:, :4], types=parts["types"] * 0 + 9), vtkPolyData), f"faces{seed}.vtp")


def write_faults():
    def faulty(name, change):
        parts = arrays(CELLS, 7)
        change(parts, where(parts["cells"], (3, 2, 1)), where(parts["at"], (3, 2, 1)))
        write(mesh(parts), name + ".vtu")

    def swap(links, one, other):
        links[[one, other]] = links[[other, one]]

    faulty("cell", lambda parts, cell, point: parts["cell"]["p"].put(cell, 7))
    faulty("id", lambda parts, cell, point: parts["cell"]["id"].put(cell, 2**60 + 124))
    faulty("nudged", lambda parts, cell, point: parts["xyz"][point].put(0, 0.3001))
    faulty("moved", lambda parts, cell, point: parts["xyz"][point].put(0, 0.39))
    faulty("relinked", lambda parts, cell, point: parts["links"][cell].put(6, where(parts["at"], (5, 3, 2))))
    faulty("twisted", lambda parts, cell, point: swap(parts["links"][cell], 2, 3))
    faulty("retyped", lambda parts, cell, point: parts["types"].put(cell, 11))
    write(mesh(arrays(np.delete(CELLS, where(CELLS, (3, 2, 1)), axis=0))), "hole.vtu")

    def wrong_copy(rank):
        parts = slab(rank)
        if rank == 1:
            parts["point"]["u"][where(parts["at"], (2, 1, 1))] -= 1
        return mesh(parts)

    def wrong_seam(extent):
        data = grid(vtkImageData, extent)
        if extent[0] > 0:
            data.GetPointData().GetArray("u").SetValue(0, -1)
        return data

    write_pieces(vtkUnstructuredGrid, wrong_copy, "copy.pvtu", 3)
    write_pieces(vtkImageData, wrong_seam, "seam.pvti", 2)


write_encodings()
write_partitions()
write_faults()
