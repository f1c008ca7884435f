import json
import os

import h5py
import netCDF4
import numpy

with open("data.json", "w") as out:
    json.dump(list(range(5000)), out)
    out.flush()
    os.fsync(out.fileno())
with h5py.File("data.h5", "w") as out:
    out["field"] = numpy.arange(30000.0)
with h5py.File("data.h5") as source:
    field = source["field"][:]
with netCDF4.Dataset("data.nc", "w", format="NETCDF3_64BIT") as out:
    out.createDimension("x", len(field))
    out.createVariable("field", "f8", ("x",))[:] = field
