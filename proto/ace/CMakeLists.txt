arwic_library(ace bus_messages)

# At -O2 the checksum's loop is not vectorised.
set_source_files_properties(datagram.c PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
