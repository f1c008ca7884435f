# A build that scenarios share. They reach its folder as {{ builds.app }}.
# builds:
#   app: mpicc -O2 -g -o app {{ source_dir }}/main.c
