arwic_library(practice_realm ace dat rules crypt)
arwic_program(realm libexec/arwic practice_realm)
