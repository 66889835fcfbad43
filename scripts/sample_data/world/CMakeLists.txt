arwic_library(sample_world dat_writer)

# sites.h alone, for a program that serves the sample world.
add_library(sample_sites INTERFACE)
target_include_directories(sample_sites INTERFACE $<TARGET_PROPERTY:sample_world,INTERFACE_INCLUDE_DIRECTORIES>)
