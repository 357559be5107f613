libvisualizer_a_SOURCES += %D%/order.c %D%/strip.c %D%/strip.h %D%/temperature.c %D%/trace.c
