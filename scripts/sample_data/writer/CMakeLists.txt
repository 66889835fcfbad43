arwic_library(dat_writer base PkgConfig::cglm PkgConfig::libturbojpeg)
