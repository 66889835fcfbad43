arwic_library(accounts_core bus store PkgConfig::libsecret-1)
arwic_program(accounts libexec/arwic accounts_core)
