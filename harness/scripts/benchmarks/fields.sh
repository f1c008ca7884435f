# shellcheck shell=bash
# Two HDF5 files of 1 GiB against h5diff, and against a tenth of the data. One cell differs by 3 %, and all by rounding.

. "${home:?}/harness/scripts/packages.sh"
need h5diff=hdf5-tools python:h5py=python3-h5py >&2

/usr/bin/python3 - <<'PYTHON'
import h5py, numpy

random = numpy.random.default_rng(1)
for name, steps, chunks in ("large", 130, None), ("small", 13, None), ("chunked", 130, (1, 256, 256)):
    with h5py.File(f"{name}-a.h5", "w") as a, h5py.File(f"{name}-b.h5", "w") as b:
        before, now = (side.create_dataset("u", (steps, 1024, 1024), "f8", chunks=chunks) for side in (a, b))
        for step in range(steps):
            plane = 1 + random.random((1024, 1024))
            before[step], now[step] = plane, plane * (1 + 1e-15)
        now[7, 17, 40] *= 1.03
PYTHON
sync

ours() {
  local said
  said=$(ranksum compare "$1-a.h5" "$1-b.h5" --band 0.0001% || true)
  grep -q '1 of .* cells differs by 3 % at (7, 17, 40)' <<<"$said"
}

theirs() {
  local said
  said=$(h5diff -p 1e-6 "$1-a.h5" "$1-b.h5" || true)
  grep -q '^1 differences found' <<<"$said"
}

race "ours large" "theirs large" "ours small" "ours chunked" "theirs chunked"
ratio "Two HDF5 files of 1 GiB, against h5diff -p" 0 1 0.333
ratio "The same in chunks" 3 4 0.333
ratio "Fields, 10 times the data" 0 2 11
