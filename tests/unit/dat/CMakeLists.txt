arwic_tests(dat dat_writer element_ids PkgConfig::jansson)
