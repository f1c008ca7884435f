import h5py
from h5py import h5d, h5p, h5s, h5t


def put(f, name, values, **options):
    dataset = f.create_dataset(name, data=values, **options)
    expect(f.filename, name, values)
    return dataset


def low_level(f, name, values, prepare, kind=h5t.IEEE_F64LE):
    options = h5p.create(h5p.DATASET_CREATE)
    prepare(options)
    h5d.create(f.id, name.encode(), kind, h5s.create_simple(values.shape), options).write(h5s.ALL, h5s.ALL, values)
    expect(f.filename, name, values)


def layouts(f):
    cube = sample((6, 11, 13))
    put(f, "contiguous", cube)
    put(f, "scalar", np.float64(1e-20))
    put(f, "empty", np.zeros((0, 3)))
    f["null"] = h5py.Empty("f8")
    expect(f.filename, "null", np.zeros(0))
    low_level(f, "compact", cube[0], lambda options: options.set_layout(h5d.COMPACT))
    # As parallel HDF5 allocates them.
    low_level(f, "early", cube, lambda options: (options.set_chunk((4, 4, 5)), options.set_alloc_time(h5d.ALLOC_TIME_EARLY)))
    limits = {"fixed": None, "roomy": (9, 30, 40), "first": (None, 11, 13), "middle": (6, None, 13),
              "last": (6, 11, None), "last_roomy": (9, 30, None), "all": (None,) * 3}
    for name, limit in limits.items():
        put(f, f"{name}/plain", cube, chunks=(4, 4, 5), maxshape=limit)
        put(f, f"{name}/gzip", cube, chunks=(4, 4, 5), maxshape=limit, compression="gzip", shuffle=True)
    if f.libver[0] != "earliest":
        refuse(f.filename, "last_roomy/plain", "gaps")
        refuse(f.filename, "last_roomy/gzip", "gaps")
    put(f, "one_chunk", cube, chunks=cube.shape, compression="gzip")
    for name, limit in ("fixed", None), ("growing", (None,)):
        put(f, f"many/{name}", np.arange(2500.0), chunks=(1,), maxshape=limit)
        put(f, f"many/{name}_gzip", np.arange(600.0), chunks=(1,), maxshape=limit, compression="gzip")
    shrunk = f.create_dataset("shrunk", data=cube, chunks=(1, 4, 5), maxshape=(None, 11, 13))
    shrunk.resize(3, 0)
    expect(f.filename, "shrunk", cube[:3])


def unwritten(f):
    for name, options in {"fixed": {}, "gzip": dict(compression="gzip"), "all": dict(maxshape=(None, None)),
                          "growing": dict(maxshape=(None, 8))}.items():
        gaps = f.create_dataset(f"gaps/{name}", (40, 8), "f4", chunks=(2, 4), fillvalue=-7, **options)
        gaps[0], gaps[30:, 5:] = 1, 2
        expect(f.filename, f"gaps/{name}", np.ma.masked_equal(gaps[()], -7))
    tail = f.create_dataset("tail", (40,), "i4", chunks=(2,), maxshape=(None,))
    tail[:15] = 3
    expect(f.filename, "tail", tail[()])
    pages = f.create_dataset("pages", (3000,), "i4", chunks=(1,))
    pages[2900] = 3
    expect(f.filename, "pages", pages[()])
    for name, chunks in ("never", None), ("never_chunked", (2,)):
        f.create_dataset(name, (5,), "i8", chunks=chunks, fillvalue=2**62 + 1)
        expect(f.filename, name, np.ma.masked_all(5, "i8"))
    f.create_dataset("absurd", (10**6, 10**6), "f8")
    refuse(f.filename, "absurd", "never written")
    if f.libver[0] != "earliest":
        refuse(f.filename, "gaps/growing", "h5repack")
        refuse(f.filename, "pages", "h5repack")


def filters(f):
    plane = np.round(sample((20, 30)), 1)
    put(f, "lzf", plane, chunks=(10, 15), compression="lzf", shuffle=True)
    put(f, "lzf_skipped", sample((20, 30), "u8"), chunks=(8, 8), compression="lzf", shuffle=True)
    put(f, "fletcher", sample((7, 9), "u1"), chunks=(3, 3), fletcher32=True)
    put(f, "fletcher_gzip", plane, chunks=(8, 8), fletcher32=True, compression="gzip", shuffle=True)
    put(f, "shuffle", plane, chunks=(10, 10), shuffle=True)
    masked = put(f, "masked", plane, chunks=(10, 30), compression="gzip", shuffle=True)
    masked.id.write_direct_chunk((10, 0), plane[10:].tobytes(), filter_mask=3)
    wrong = f.create_dataset("wrong_sum", (4,), "u1", chunks=(4,), fletcher32=True)
    wrong.id.write_direct_chunk((0,), b"12345678")
    refuse(f.filename, "wrong_sum", "checksum")
    f.create_dataset("scaled", data=plane, scaleoffset=2)
    refuse(f.filename, "scaled", "scale-offset")


def types(f):
    for kind in NUMBERS:
        put(f, f"little/{kind}", sample(20, "<" + kind))
        put(f, f"big/{kind}", sample(20, ">" + kind))
    put(f, "bool", np.array([True, False]))
    put(f, "enum", np.array([1, 200], h5py.enum_dtype({"a": 1, "b": 200}, ">u2")))
    f["negative_enum"] = np.array([-1], h5py.enum_dtype({"a": -1}, "i4"))
    refuse(f.filename, "negative_enum", "not read")
    put(f, "text", np.array([b"ab", b"\xff\xfecd"]))
    f["texts"] = np.array(["", "gr\u00f6\u00dfer", "a"], h5py.string_dtype())
    expect(f.filename, "texts", np.array([b"", "gr\u00f6\u00dfer".encode(), b"a"]))
    record = np.dtype([("id", ">i4"), ("at", [("x", "f8"), ("y", "f4")]), ("stress", "f8", (2, 3)), ("tag", "S3")])
    rows = np.zeros(9, record)
    rows["id"], rows["at"]["x"], rows["stress"], rows["tag"] = range(9), sample(9), sample((9, 2, 3)), b"ok"
    f["named_type"] = record
    for name, kind in ("rows", record), ("named", f["named_type"]):
        f.create_dataset(name, data=rows, dtype=kind, chunks=(4,), compression="gzip")
        for member in "id", "stress", "tag":
            expect(f.filename, f"{name}.{member}", rows[member])
        for member in "xy":
            expect(f.filename, f"{name}.at.{member}", rows["at"][member])
    f["complex"] = np.array([1 + 2j])
    expect(f.filename, "complex.r", [1.0])
    expect(f.filename, "complex.i", [2.0])
    f["long"] = np.ones(2, np.longdouble) if np.finfo(np.longdouble).bits > 64 else np.zeros(2, "V16")
    f["reference"] = f["bool"].ref
    f.create_dataset("ragged", (2,), h5py.vlen_dtype("i4"))
    narrow = h5t.STD_I16LE.copy()
    narrow.set_precision(12)
    low_level(f, "narrow", np.array([-5], "i2"), lambda options: None, narrow)
    for name in "long", "reference", "ragged", "narrow":
        refuse(f.filename, name, "its type")


def links(f):
    values = put(f, "a/u", sample(3))
    f["hard"], f["a/relative"], f["soft"] = values, h5py.SoftLink("u"), h5py.SoftLink("/a/relative")
    f["a/up"], f["a/soft_up"] = f["/"], h5py.SoftLink("/")
    for name in "hard", "a/relative", "soft":
        expect(f.filename, name, values[()])
    f["dangling"], f["loop"], f["outside"] = h5py.SoftLink("/no"), h5py.SoftLink("loop"), h5py.ExternalLink("other.h5", "/u")
    view = h5py.VirtualLayout((3,), "f8")
    view[:] = h5py.VirtualSource(values)
    f.create_virtual_dataset("a/virtual", view)
    f.create_dataset("a/external", data=sample(3), external=[(f.filename + ".raw", 0, 24)])
    for name, words in {"dangling": "leads nowhere", "loop": "leads nowhere", "outside": "other.h5",
                        "a/virtual": "Virtual", "a/external": "External"}.items():
        refuse(f.filename, name, words)
    for index in range(60):
        put(f, f"crowd/gr\u00f6\u00dfe{index}", np.int32(index))


def meaning(f):
    put(f, "x", np.arange(3.0)).make_scale()
    expect(f.filename, "x", np.arange(3.0), ["x"])
    u = f.create_dataset("u", data=np.array([[1, 2, -1]], "i2"), chunks=(1, 2), compression="gzip")
    u.dims[0].label = "time"
    u.dims[1].attach_scale(f["x"])
    u.attrs.update(scale_factor=0.5, add_offset=10.0, _FillValue=np.int16(-1), units="m")
    expect(f.filename, "u", np.ma.masked_invalid([[10.5, 11, np.nan]]), ["time", "x"])
    expect(f.filename, "u@units", np.array(b"m"))
    for index in range(12):
        f.attrs[f"n{index}"] = [index, 2]
    expect(f.filename, "@n11", [11, 2])


for version in "earliest", "latest":
    for write in layouts, unwritten, filters, types, links, meaning:
        with h5py.File(f"{write.__name__}-{version}.h5", "w", libver=version) as file:
            write(file)
    with h5py.File(f"user-block-{version}.h5", "w", libver=version, userblock_size=1024) as file:
        meaning(file)
        put(file, "plain", sample(4))

with h5py.File("unclosed.h5", "w", libver="latest") as file:
    file["u"] = sample(3)
    file.flush()
    run("cp", "unclosed.h5", "crashed.h5")
