arwic_bench(wire test_traffic)
