arwic_tests(dat dat_writer rules PkgConfig::jansson)
