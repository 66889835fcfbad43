arwic_fuzz(dat_container dat)
