arwic_bench(dat dat dat_writer)
