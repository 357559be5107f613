# The base layer and its tests.
libmetastab_a_SOURCES += \
	src/base/error.c \
	src/base/formula.c \
	src/base/other_names.c \
	src/base/pool.c \
	src/base/settings.c \
	src/base/system.c \
	src/base/text.c
check_PROGRAMS += tests/settings_test
EXTRA_DIST += tests/check.h
