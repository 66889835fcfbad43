arwic_library(scene draw rules dat PkgConfig::cglm)
target_compile_definitions(scene PUBLIC CGLM_FORCE_DEPTH_ZERO_TO_ONE CGLM_ALL_UNALIGNED)
