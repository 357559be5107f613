libmetastab_a_SOURCES += \
	src/markov/birth_death.c \
	src/markov/birth_death.h \
	src/markov/dense.c \
	src/markov/dense.h \
	src/markov/dissection.c \
	src/markov/dissection.h \
	src/markov/evolution.c \
	src/markov/factor.c \
	src/markov/factor.h \
	src/markov/krylov.c \
	src/markov/krylov.h \
	src/markov/lanczos.c \
	src/markov/lanczos.h \
	src/markov/modes.c \
	src/markov/network.c \
	src/markov/passage.c \
	src/markov/stages.c \
	src/markov/stages.h \
	src/markov/vector.c
