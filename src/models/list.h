/* The models, in the order in which they are offered. Each defines a ModelType, NAME_model. */
MODEL(potts)
MODEL(ising)
MODEL(valley)
MODEL(mixture)
MODEL(potential)
MODEL(graph)
