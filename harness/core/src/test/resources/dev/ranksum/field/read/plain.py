def save(name, values, meant=None, axes=None, version=None):
    with open(f"{name}.npy", "wb") as file:
        np.lib.format.write_array(file, values, version)
    expect(f"{name}.npy", "", values if meant is None else meant, axes)


for kind in NUMBERS:
    save(f"little-{kind}", sample((3, 7), "<" + kind))
    save(f"big-{kind}", sample((3, 7), ">" + kind))
cube = sample((4, 5, 6))
save("fortran", np.asfortranarray(cube))
save("version2", cube, version=(2, 0))
save("version3", cube, version=(3, 0))
save("scalar", np.array(2.5))
save("empty", np.zeros((0, 4)))
save("bool", cube > 0)
save("text", np.array([b"ab", b"c"]))
save("complex", np.asfortranarray(cube + 2j), np.stack([cube, 2 + 0 * cube], -1), ["", "", "", "re_im"])
np.save("structured.npy", np.zeros(2, "i4,f8"))

cube.astype(">f8").tofile("big.raw")
expect("big.raw", "", cube)
open("write.f90", "w").write("""
real(8) :: u(3, 4, 2)
u = reshape([(i, i = 1, 24)], shape(u))
open(1, file='one.rec', form='unformatted'); write(1) u
open(2, file='steps.rec', form='unformatted'); write(2) u(:, :, 1); write(2) u(:, :, 2)
open(3, file='stream.rec', access='stream'); write(3) u
end
""")
# Short subrecords stand for those of a record of over 2 GiB.
run("gfortran", "-fmax-subrecord-length=100", "-o", "write", "write.f90")
run("./write")
for name in "one", "steps", "stream":
    expect(f"{name}.rec", "", np.arange(1.0, 25).reshape((3, 4, 2), order="F"))
