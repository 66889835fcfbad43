arwic_library(draw base bus_messages PkgConfig::fontconfig PkgConfig::freetype2 PkgConfig::harfbuzz)
