arwic_bench(map big_world bench_product uiproc_core)
