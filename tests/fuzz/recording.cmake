arwic_fuzz(recording ctl)
