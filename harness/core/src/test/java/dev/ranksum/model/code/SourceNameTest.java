package dev.ranksum.model.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.profile.code.FunctionName;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceNameTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      __halo_MOD_exchange                | halo.f90 | exchange
      __halo_MOD_exchange._omp_fn.0      | ''       | exchange
      __halo.impl_MOD_exchange           | halo.f90 | exchange
      halo_mp_exchange_                  | ''       | exchange
      _QMhaloPexchange                   | halo.f90 | exchange
      MAIN__._omp_fn.1                   | heat.f90 | the main program
      relax_                             | ''       | relax
      relax_                             | relax.c  | relax_
      solve._omp_fn.0                    | a.c      | solve
      f.constprop.0.isra.0               | a.c      | f
      (unnamed, in lib x.so)             | ''       | (unnamed, in lib x.so)
      void Grid<double, 3>::relax<int>(int) const | a.cc | Grid<double, 3>::relax<int>
      (anonymous namespace)::name[abi:cxx11](int) | a.cc | name
      unsigned long size<int>(int)       | a.cc     | size<int>
      operator new(unsigned long)        | a.cc     | operator new
      bool operator< <Cell>(Cell, Cell)  | a.cc     | operator< <Cell>
      Grid::solve(int) const::{lambda(int)#1}::operator()(int) const | a.cc | a lambda in Grid::solve
      Grid::solve(int)::Local::run()     | a.cc     | Grid::solve::Local::run
      std::vector<Cell, std::allocator<Cell> >::push_back(Cell const&) | a.cc | std::vector<...>::push_back
      void run<std::map<std::string, std::vector<double, std::al | a.cc | run<...>
      _ZN6Kokkos4Impl11ParallelForINS_6SerialEE7executeEv | a.cc | Kokkos::Impl::ParallelFor<...>
      _Z5relaxPdi                        | a.cc     | relax
      """)
  void aSymbolReadsAsItsSource(String symbol, String file, String shown) {
    assertThat(SourceName.of(FunctionName.of(symbol), file)).isEqualTo(shown);
  }

  @Property(seed = "1", tries = 500)
  void anyNameHasAShortOne(
      @ForAll @StringLength(max = 300) @Chars({'<', '>', '(', ')', '{', ':', ' ', 'a', '9', '_'})
          String rest) {
    assertThat(SourceName.of(rest, "")).hasSizeLessThan(110);
    assertThat(SourceName.of("_ZN" + rest, "")).hasSizeLessThan(110);
  }
}
