libmetastab_a_SOURCES += \
	src/run/correlator.c \
	src/run/correlator.h \
	src/run/diagnostics.c \
	src/run/ledger.c \
	src/run/ledger.h \
	src/run/run.c \
	src/run/survival.c \
	src/run/tally.c \
	src/run/tally.h \
	src/run/thinning.c \
	src/run/thinning.h \
	src/run/verdict.c \
	src/run/verdict.h
