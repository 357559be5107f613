libmetastab_a_SOURCES += \
	src/base/error.c \
	src/base/file.c \
	src/base/formula.c \
	src/base/mailbox.c \
	src/base/notch.c \
	src/base/path.c \
	src/base/pool.c \
	src/base/script.c \
	src/base/system.c \
	src/base/text.c
