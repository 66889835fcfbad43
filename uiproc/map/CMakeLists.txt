arwic_library(map skin store rules world Threads::Threads)
# These loop over every pixel of a map, in builds for debugging too.
set_source_files_properties(land.c plan.c canvas.c PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno")
