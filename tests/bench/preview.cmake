arwic_bench(preview bench_product uiproc_core dat_writer)
