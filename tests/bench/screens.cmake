arwic_bench(screens screens)
add_dependencies(bench_screens sample_data)
