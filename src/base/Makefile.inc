libmetastab_a_SOURCES += %D%/error.c %D%/file.c %D%/mailbox.c %D%/memo.c \
	%D%/notch.c %D%/path.c %D%/pool.c %D%/script.c %D%/system.c %D%/text.c
