package dev.ranksum.experiment.outline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OutlineTest {
  /** Each line begins with what it is: S for a statement, D for a declaration, or a dot. */
  private static Outline check(Language language, String marked) {
    List<String> lines = marked.lines().toList();
    Outline outline =
        language.outline(
            lines.stream().map(line -> line.substring(2)).collect(Collectors.joining("\n")));
    StringBuilder found = new StringBuilder();
    for (int line = 1; line <= lines.size(); line++) {
      found.append(outline.of(line).name().replace("NOTHING", ".").charAt(0));
      found.append(lines.get(line - 1).substring(1)).append('\n');
    }
    assertThat(found.toString()).isEqualTo(marked);
    return outline;
  }

  private static BitSet line(int number) {
    BitSet lines = new BitSet();
    lines.set(number);
    return lines;
  }

  @Test
  void inCOnlyTheBodiesAndHeadsOfFunctionsHaveStatements() {
    Outline outline =
        check(
            Language.C,
            """
            D|#define OPEN \\
            D|  {
            D|int table[2][1] = {
            D|  {1}, {2} };
            D|namespace grid { struct Row : Base<int> {
            D|  void declared(int n) const;
            S|  Row(int n) : n(n) {
            .|    /* skipped(); }
            .|    */
            D|    std::vector<std::vector<int>> a, *b;
            D|    static const int known[] = {
            D|      1, 2 };
            S|    std::cin >> n;
            S|    puts("} // no comment"); // }
            .|#ifdef FAST
            S|    if (n == '}') {
            .|#else
            S|    if (n > 1'000) {
            .|#endif
            S|#pragma omp barrier
            .|    } else {
            .|    case 3:
            S|      return n;
            .|    }
            .|  }
            D|  int n;
            .|}; }
            """);
    assertThat(outline.isInAPartWith(23, line(7))).isTrue();
    assertThat(outline.isInAPartWith(23, line(26))).isFalse();
    assertThat(outline.isInAPartWith(16, line(18))).isFalse();
    assertThat(outline.code().get(13)).isEqualTo("puts(\"} // no comment\");");
  }

  @Test
  void fortranHasNoStatementInADeclarationOrAnInterface() {
    Outline outline =
        check(
            Language.FORTRAN,
            """
            .|module m
            .|  interface
            .|    subroutine other(x)
            .|    end subroutine
            .|  end interface
            .|contains
            S|  real(8) function f(n) ! end
            .|    real, allocatable :: a(:), &
            .|      b(:)
            S|    allocate(real :: a(n))
            S|    data(1)%x = &
            .|      ! between
            S|      2
            S|    !$omp parallel do
            S|    DO i = 1, n
            .|    END DO
            .|    !$omp end parallel do
            .|  end function
            .|end module
            """);
    assertThat(outline.isInAPartWith(10, line(18))).isTrue();
    assertThat(outline.isInAPartWith(10, line(19))).isFalse();
    check(
        Language.FIXED_FORTRAN,
        """
        S|      SUBROUTINE S(A,
        S|     #  B)
        .|CALL IT, THAT'S ALL
        .|      DOUBLE PRECISION A,
        .|     !  B
        S|      CALL T(A)
        .|   10 CONTINUE
        .|      END
        """);
  }

  @Test
  void aStatementOfPythonGoesOnOverItsBracketsAndStrings() {
    Outline outline =
        check(
            Language.PYTHON,
            """
            S|def f(n):
            .|    '''It's (no
            .|    code.'''
            .|    global seen  # (
            S|    if n == "#(":
            S|        g(1,
            S|          2
            .|        )
            .|    else:
            .|        pass
            S|    try: g()
            S|    except: raise
            """);
    assertThat(outline.isInAPartWith(7, line(6))).isTrue();
    assertThat(outline.isInAPartWith(6, line(5))).isFalse();
  }

  @Test
  void aStatementOfCGoesOnOverItsListsButNotIntoTheBodyOfAnIf() {
    Outline outline =
        Language.C.outline(
            """
            int f(int n) {
              if (g(n) &&
                  n > 1)
                n = g(n) *
                  2;
              else
                for (;
                     n < 3; n++)
                  g((Pair){n,
                    3});
              switch (n) {
              case 1:
                return 0;
              }
            }
            """);
    assertThat(IntStream.rangeClosed(1, 15).map(outline::startOf))
        .containsExactly(1, 2, 2, 4, 4, 6, 7, 8, 9, 9, 11, 12, 13, 14, 15);
    assertThat(outline.namesAround(5)).containsExactly("f");
  }

  @Property(seed = "1", tries = 300)
  void anyTextKeepsItsLines(@ForAll long seed, @ForAll Language language) {
    String[] pieces =
        "{~}~(~)~;~\"~'~'''~/*~*/~//~\\~!~&~#if~#else~#endif~end~function f~x = 1~ ~\r~\n~\n~\n"
            .split("~", -1);
    String text =
        new Random(seed)
            .ints(60, 0, pieces.length)
            .mapToObj(piece -> pieces[piece])
            .collect(Collectors.joining());
    assertThat(language.outline(text).code()).hasSameSizeAs(text.split("\n", -1));
  }
}
