arwic_library(recording bus_messages)
target_link_libraries(recording PRIVATE ace store)
