arwic_library(test_support base PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC ARWIC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
