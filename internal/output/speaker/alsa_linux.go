package speaker

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>

typedef void handler(const char *file, int line, const char *function, int err, const char *format, ...);

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}

static void quiet_alsa(void) {
	void *alsa = dlopen("libasound.so.2", RTLD_LAZY);
	int (*set)(handler *) = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : 0;
	if (set) set(ignore);
}
*/
import "C"

// quietALSA stops ALSA from printing a page of its own where there is no sound
// card. SDL's error says what matters.
func quietALSA() { C.quiet_alsa() }
