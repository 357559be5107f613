libvisualizer_a_SOURCES += \
	src/lesson/markdown/markdown.c \
	src/lesson/markdown/markdown_blocks.c \
	src/lesson/markdown/markdown_inline.c \
	src/lesson/markdown/markdown_read.c \
	src/lesson/markdown/markdown_table.c
