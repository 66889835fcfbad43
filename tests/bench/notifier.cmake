arwic_bench(notifier bench_product)
