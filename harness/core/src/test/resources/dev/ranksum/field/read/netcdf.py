import netCDF4


def note(file, group):
    """Expects what NetCDF's own library reads."""
    for variable in group.variables.values():
        name = f"{group.path}/{variable.name}".lstrip("/")
        axes = list(variable.dimensions)
        values = variable[...]
        if variable.dtype == str:
            expect(file, name, values.astype("S"), axes + [""])
        elif variable.dtype == "S1":
            expect(file, name, np.ma.getdata(values).view("u1"), axes)
        elif values.dtype.names:
            for member in values.dtype.names:
                expect(file, f"{name}.{member}", values[member], axes)
        else:
            expect(file, name, values, axes)
    for below in group.groups.values():
        note(file, below)


def classic(f, kinds, **options):
    f.title = "run"
    expect(f.filepath(), "@title", np.array(b"run"))
    for name, size in ("time", None), ("y", 3), ("x", 5):
        f.createDimension(name, size)
    f.createVariable("x", "f8", ("x",))[:] = np.arange(5)
    f.createVariable("scalar", "f8")[...] = 1e-20
    f.createVariable("never", "f4", ("y",))
    f.createVariable("label", "S1", ("y",))[:2] = [b"a", b"b"]
    for kind in kinds:
        f.createVariable(kind, kind, ("time", "y", "x"), **options)[:4] = sample((4, 3, 5), kind) // (2 if kind[1] == "1" else 1)
    f.createVariable("time", "f8", ("time",))[:2] = [0, 1]
    f.createVariable("short", "f4", ("time", "x"), fill_value=-1, **options)[1] = [1, 2, -1, 4, 5]
    packed = f.createVariable("packed", "i2", ("x",), fill_value=-999)
    packed.setncatts(dict(scale_factor=0.25, add_offset=100.0))
    packed[:3] = [100, 101.5, 90]
    unsigned = f.createVariable("unsigned", "i1", ("y",))
    unsigned._Unsigned = "true"
    unsigned[:] = np.array([1, 200, 130], "u1")
    missing = f.createVariable("missing", "f4", ("y",))
    missing.missing_value = np.float32(1e20)
    missing[:] = [1, 1e20, np.nan]


def enhanced(f):
    group = f.createGroup("ocean")
    group.createDimension("cast", None)
    group.createVariable("two_unlimited", "f8", ("x", "cast", "time"))[:, :2, :3] = CASTS[..., :3]
    for name in "\u03b7\u03b6":
        group.createVariable(name, "f8")[...] = ord(name)
    group.createVariable("big", ">f4", ("x",), endian="big", fletcher32=True, zlib=True)[:] = sample(5)
    f.createVariable("y", "i4", ("x",))[:] = range(5)
    f.createDimension("station", 2)
    f.createVariable("station", "f4", ("station", "x"))[:] = sample((2, 5))
    f.createVariable("names", str, ("y",))[:] = np.array(["a", "bcd", ""], object)
    pair = np.dtype([("a", "i4"), ("b", "f8")], align=True)
    f.createVariable("pairs", f.createCompoundType(pair, "pair"), ("y",))[:] = np.array([(1, 2), (3, 4), (5, 6)], pair)
    f.createVariable("phase", f.createEnumType("u1", "phases", dict(ice=1, water=2)), ("y",))[:] = [1, 2, 1]


CASTS = np.ma.concatenate([sample((5, 2, 3)), np.ma.masked_all((5, 2, 1))], 2)
OLD = "i1 i2 i4 f4 f8".split()
NEW = OLD + "u1 u2 u4 i8 u8".split()
for name, form, kinds in [("cdf1", "NETCDF3_CLASSIC", OLD), ("cdf2", "NETCDF3_64BIT_OFFSET", OLD), ("cdf5", "NETCDF3_64BIT_DATA", NEW),
                          ("classic4", "NETCDF4_CLASSIC", OLD), ("netcdf4", "NETCDF4", NEW)]:
    with netCDF4.Dataset(f"{name}.nc", "w", format=form) as file:
        classic(file, kinds, **(dict(zlib=True, chunksizes=None) if "4" in name else {}))
        if form == "NETCDF4":
            enhanced(file)

with netCDF4.Dataset("lone-record.nc", "w", format="NETCDF3_CLASSIC") as file:
    file.createDimension("time", None)
    file.createDimension("x", 3)
    file.createVariable("unpadded", "i2", ("time", "x"))[:4] = sample((4, 3), "i2")

open("parallel.cdl", "w").write("""netcdf parallel {
dimensions: t = UNLIMITED; x = 3;
variables: double x(x); short s(t, x); float u(t, x);
data: x = 1, 2, 3; s = 1, 2, 3, 4, 5, -6; u = 1.5, 2, 3, 4, _, 6;
}""")
for version in "125":
    run("ncmpigen", "-v", version, "-o", f"pnetcdf{version}.nc", "parallel.cdl")

for name in "cdf1 cdf2 cdf5 classic4 netcdf4 lone-record pnetcdf1 pnetcdf2 pnetcdf5".split():
    with netCDF4.Dataset(f"{name}.nc") as file:
        note(f"{name}.nc", file)
# NetCDF 4.9.0 itself misplaces the values of a variable that is short on its last axis.
expect("netcdf4.nc", "ocean/two_unlimited", CASTS, ["x", "cast", "time"])
