arwic_fuzz(build rules)
add_dependencies(fuzz_build sample_data)
