arwic_library(sample_tables dat sample_people)
