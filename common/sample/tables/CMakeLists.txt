arwic_library(sample_tables dat dat_writer)
