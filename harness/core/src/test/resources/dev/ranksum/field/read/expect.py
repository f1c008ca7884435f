"""Notes what each variable must read as. The scripts beside this one write the files."""
import atexit, json, subprocess
import numpy as np

expected = {}
atexit.register(lambda: json.dump(expected, open("expected.json", "w")))
random = np.random.default_rng(1)
NUMBERS = "i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split()


def sample(shape, kind="f8"):
    kind = np.dtype(kind)
    if kind.kind == "f":
        return random.normal(size=shape).astype(kind)
    limits = np.iinfo(kind)
    return random.integers(limits.min, limits.max, shape, kind.newbyteorder("=")).astype(kind)


def expect(file, name, values, axes=None):
    """A masked cell is a fill. Integers are given in full, since a double cannot hold them all."""
    values = np.ma.asarray(values)
    if values.dtype.kind == "S":
        values = np.ma.asarray(np.frombuffer(values.data.tobytes(), "u1").reshape(*values.shape, values.itemsize))
    cells = values.astype("f8") if values.dtype.kind in "fb" else values
    expected.setdefault(file, {})[name] = {
        "shape": values.shape,
        "axes": axes or [""] * values.ndim,
        "cells": ["fill" if cell is None else repr(cell).replace("nan", "NaN") for cell in cells.ravel().tolist()],
    }


def refuse(file, name, words):
    expected.setdefault(file, {})[name] = {"refusal": words}


def run(*command):
    subprocess.run(command, check=True)
