add_library(big_world STATIC big_world.c)
target_link_libraries(big_world PUBLIC dat dat_writer)
target_compile_definitions(big_world PRIVATE ARWIC_BINARY_DIR="${PROJECT_BINARY_DIR}")
