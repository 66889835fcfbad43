arwic_library(timeline_core tester_core)
arwic_program(timeline libexec/arwic timeline_core)
