arwic_library(preview draw rules dat PkgConfig::cglm)
target_compile_definitions(preview PUBLIC CGLM_FORCE_DEPTH_ZERO_TO_ONE CGLM_ALL_UNALIGNED)
