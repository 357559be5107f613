libmetastab_a_SOURCES += %D%/basins.c %D%/basins.h %D%/descent.c %D%/descent.h \
	%D%/ground.c %D%/ground.h %D%/line_survey.c %D%/line_trace.c %D%/line_trace.h \
	%D%/outskirts.c %D%/outskirts.h %D%/plane_survey.c %D%/ponds.c %D%/ponds.h %D%/refusals.c \
	%D%/refusals.h %D%/rooms.c %D%/seeds.c %D%/survey.c %D%/survey.h %D%/watershed.c \
	%D%/watershed.h
