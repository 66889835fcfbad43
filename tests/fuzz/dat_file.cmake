arwic_fuzz(dat_file dat)
