package dev.ranksum.profile.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementsTest {
  /** A tilde stands for a line break. */
  private static Located.SourceFile file(String name, String text) {
    return new Located.SourceFile(name, List.of(text.split("~", -1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.f90 | x = 1~call f(a, & ! (~! b~ & b)~y = 2         | 4 | callf(a,&!(&b)
          a.F90 | print *, 'a&'~call f('!', &~#if A~b)~y = 2    | 2 | callf('!',&b)
          a.f   | `      x = 1~      call f(a,~C it's~     1 b)` | 4 | callf(a,1b)
          a.F   | `      call f(a,~     !b)~     0y = 2`         | 1 | callf(a,!b)
          a.c   | if (a)~  f(a, ")",~  // (~  b);~g();          | 4 | f(a,")",b);
          a.c   | /* (~ */~x =~ f(a)~ + 1;~*p = 1;              | 4 | x=f(a)+1;
          a.c   | for (;;)~  *p = 1;~}                          | 2 | *p=1;
          a.cpp | run([&] {~  f(a);~  g(b);~});                 | 2 | f(a);
          a.c   | `#include <a.h>~case 1:~  f('(');~g();`       | 3 | f('(');
          a.py  | x = '''(~'''~f(a, # )~  b)~g()                | 3 | f(a,#)b)
          a.py  | if a:~  x = \\~    f()~g()                    | 3 | x=\\f()
          """)
  void aLineStandsForItsWholeStatement(String name, String text, int line, String statement) {
    assertThat(new Statements(file(name, text)).textAt(line)).isEqualTo(statement);
  }

  @Property(seed = "1", tries = 300)
  void aStatementHoldsItsLineInAnyText(
      @ForAll
          @StringLength(max = 60)
          @Chars({'~', ' ', 'c', '(', ')', '"', '\'', '\\', '/', '*', '#', '!', '&', ';', '$'})
          String text) {
    for (String name : List.of("a.c", "a.py", "a.f", "a.f90")) {
      Located.SourceFile file = file(name, text);
      for (int line = 1; line <= file.lines().size(); line++) {
        assertThat(new Statements(file).textAt(line)).contains(file.textOf(line));
      }
    }
  }
}
