arwic_fuzz(bus statesvc_core)
