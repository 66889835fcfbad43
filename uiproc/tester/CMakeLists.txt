arwic_library(tester_core uiproc_core)
arwic_program(tester libexec/arwic tester_core)
