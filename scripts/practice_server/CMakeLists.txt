arwic_library(practice_realm ace dat rules world sample_sites crypt)
arwic_program(realm libexec/arwic practice_realm)
