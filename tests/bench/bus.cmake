arwic_bench(bus test_traffic dat_writer cli)
target_sources(bench_bus PRIVATE product.c)
add_dependencies(bench_bus arwic netd statesvc sample_data)
