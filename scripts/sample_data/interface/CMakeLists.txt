arwic_library(sample_interface dat sample_people PkgConfig::fontconfig PkgConfig::freetype2)
