arwic_bench(window gfx ctl)
target_sources(bench_window PRIVATE display.c product.c)
add_dependencies(bench_window arwic netd statesvc uiproc realm sample_data)
