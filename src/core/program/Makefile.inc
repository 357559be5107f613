libmetastab_a_SOURCES += %D%/functions_lanes.h %D%/instructions.h %D%/program.c %D%/translate.c
KERNEL_SOURCES += %D%/interpreter.c
