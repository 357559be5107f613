libvisualizer_a_SOURCES += %D%/markdown.c %D%/markdown_blocks.c %D%/markdown_inline.c \
	%D%/markdown_read.c %D%/markdown_table.c
