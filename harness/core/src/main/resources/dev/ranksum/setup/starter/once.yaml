      # This would compile everything each time. When a source changes, Ranksum empties the folder.
      test -e ranksum.made || {
        touch ranksum.made
@COMMANDS@
      }
