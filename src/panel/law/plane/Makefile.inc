libvisualizer_a_SOURCES += %D%/contours.c %D%/contours.h %D%/plane.c %D%/plane_marks.c %D%/plane.h \
	%D%/terrain.c %D%/terrain.h
