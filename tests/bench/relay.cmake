arwic_bench(relay bench_product test_traffic)
