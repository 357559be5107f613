libmetastab_a_SOURCES += src/base/file.c
