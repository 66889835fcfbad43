# The sample game data, made by a program that only the build runs.
arwic_library(sample sample_tables sample_interface)
add_executable(make_sample main.c)
target_link_libraries(make_sample PRIVATE sample)

set(folder "${PROJECT_BINARY_DIR}/${ARWIC_SAMPLE}")
set(files "${folder}/client_portal.dat" "${folder}/client_local_English.dat" "${folder}/client_cell_1.dat")
add_custom_command(OUTPUT ${files} COMMAND make_sample "${folder}" DEPENDS make_sample
                   COMMENT "Making the sample game data")
add_custom_target(sample_data ALL DEPENDS ${files})
install(FILES ${files} DESTINATION "${ARWIC_SAMPLE}")
