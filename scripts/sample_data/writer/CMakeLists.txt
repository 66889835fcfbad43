arwic_library(dat_writer base PkgConfig::libturbojpeg)
