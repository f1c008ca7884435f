# Made once in a run, in a folder of its own. Scenarios reach that as {{ builds.app }}.
builds:
  app:
    requires: [cmake]
    build: cmake {{ source_dir }} -DCMAKE_BUILD_TYPE=Release && cmake --build . --parallel "$(nproc)"
