// a += ((b-a)*weight + 1<<14) >> 15, which rounds as lerp does. b is lost.
#define LERP(a, b, weight) \
	VPSUBW    a, b, b;      \
	VPMULHRSW weight, b, b; \
	VPADDW    b, a, a
