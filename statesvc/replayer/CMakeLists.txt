# The machine is private, so whoever plays a recording still cannot include statesvc's own headers.
arwic_library(replayer recording)
target_link_libraries(replayer PRIVATE statesvc_core)
