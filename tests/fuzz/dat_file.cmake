arwic_fuzz(dat_file dat)
add_dependencies(fuzz_dat_file sample_data)
