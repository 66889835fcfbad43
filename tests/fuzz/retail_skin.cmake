arwic_fuzz(retail_skin skin)
