arwic_library(sample_people dat_writer PkgConfig::cglm)
