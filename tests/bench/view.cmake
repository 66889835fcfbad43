arwic_bench(view big_world bench_product uiproc_core sample_sites)
add_dependencies(bench_view sample_data)
