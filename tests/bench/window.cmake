arwic_bench(window bench_product gfx)
