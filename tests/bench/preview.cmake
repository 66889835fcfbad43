arwic_bench(preview uiproc_core dat_writer ctl)
target_sources(bench_preview PRIVATE display.c product.c)
add_dependencies(bench_preview arwic netd statesvc realm sample_data)
