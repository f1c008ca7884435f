# If the tests share no files, as when "ctest -j" passes, this runs them side by side:
# jobs: auto
