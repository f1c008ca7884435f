// Ten steps of two kernels. Each argument adds to that, or changes it.
#include <Kokkos_Core.hpp>
#include <set>
#include <string>

using Cells = Kokkos::View<double *>;

struct Smooth {
  Cells cells;
  void operator()(int i) const { cells(i) += 1; }
};

struct Renamed : Smooth {};

static void step(const std::set<std::string> &modes, Cells cells, Cells spare, int number) {
  std::string label = "sweep " + std::to_string(number);
  if (modes.count("rename")) {
    Kokkos::parallel_for(100, Renamed{{cells}});
  } else {
    Kokkos::parallel_for(100, Smooth{cells});
  }
  Kokkos::parallel_for(label, 100, Smooth{cells});
  if (modes.count("more")) {
    Kokkos::parallel_for("again", 100, Smooth{spare});
    Kokkos::fence();
    Kokkos::deep_copy(spare, cells);
    Cells work(Kokkos::ViewAllocateWithoutInitializing("work"), 50);
  }
}

int main(int argc, char **argv) {
  std::set<std::string> modes(argv + 1, argv + argc);
  if (modes.count("without")) {
    return 0;
  }
  Kokkos::initialize(argc, argv);
  {
    Cells cells(Kokkos::ViewAllocateWithoutInitializing("cells"), 100);
    Cells spare(Kokkos::ViewAllocateWithoutInitializing("spare"), 100);
    for (int number = 0; number < 10; number++) {
      step(modes, cells, spare, number);
    }
    for (int number = 0; number < 100 && (modes.count("short") || modes.count("long")); number++) {
      Kokkos::parallel_for(modes.count("long") ? "Solver::smooth_the_interior" : "smooth", 100, Smooth{cells});
    }
  }
  Kokkos::finalize();
}
