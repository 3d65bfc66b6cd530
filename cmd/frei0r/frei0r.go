package main

/*
#include <stdint.h>
#include <stdlib.h>

// The types and constants of frei0r 1.2.
enum { MIXER2 = 2, RGBA8888 = 1, PARAM_DOUBLE = 1, PARAM_STRING = 4 };

typedef struct {
	const char *name, *author;
	int plugin_type, color_model, frei0r_version, major_version, minor_version, num_params;
	const char *explanation;
} plugin_info;

typedef struct {
	const char *name;
	int type;
	const char *explanation;
} param_info;
*/
import "C"

import (
	"image"
	"runtime/cgo"
	"sync"
	"unsafe"
)

// The parameters. Projects are saved with these numbers.
const (
	positionParameter = iota
	textParameter
)

var parameters = [...]C.param_info{
	positionParameter: {C.CString("position"), C.PARAM_DOUBLE, C.CString("From 0, the first clip, to 1, the second")},
	textParameter: {
		C.CString("transition"), C.PARAM_STRING, C.CString("NAME[,KEY:VALUE...], such as builtin:ripples,warp:0.12"),
	},
}

var plugin = C.plugin_info{
	name: C.CString("fxdemo"), author: C.CString("The fxdemo authors"),
	plugin_type: C.MIXER2, color_model: C.RGBA8888,
	frei0r_version: 1, major_version: 1, num_params: C.int(len(parameters)),
	explanation: C.CString("Wipes, warps, moves and 3D transitions"),
}

// An instance is what the host holds, by a handle that has the size of a pointer.
type instance struct {
	sync.Mutex // MLT shares one among threads if it is told to draw in slices
	mixer
	position float64
	text     *C.char // the mixer's, for the host to read
}

func locked(handle C.uintptr_t) *instance {
	i := cgo.Handle(handle).Value().(*instance)
	i.Lock()
	return i
}

//export f0r_init
func f0r_init() C.int { return 1 }

//export f0r_deinit
func f0r_deinit() {}

//export f0r_get_plugin_info
func f0r_get_plugin_info(info *C.plugin_info) { *info = plugin }

//export f0r_get_param_info
func f0r_get_param_info(info *C.param_info, index C.int) {
	if uint(index) < uint(len(parameters)) {
		*info = parameters[index]
	}
}

//export f0r_construct
func f0r_construct(width, height C.uint) C.uintptr_t {
	if width == 0 || height == 0 {
		return 0
	}
	m := mixer{size: image.Pt(int(width), int(height)), text: crossfade}
	return C.uintptr_t(cgo.NewHandle(&instance{mixer: m, text: C.CString(m.text)}))
}

//export f0r_destruct
func f0r_destruct(handle C.uintptr_t) {
	if handle != 0 {
		C.free(unsafe.Pointer(locked(handle).text))
		cgo.Handle(handle).Delete()
	}
}

//export f0r_set_param_value
func f0r_set_param_value(handle C.uintptr_t, value unsafe.Pointer, index C.int) {
	i := locked(handle)
	defer i.Unlock()
	switch index {
	case positionParameter:
		i.position = *(*float64)(value)
	case textParameter:
		text := C.GoString(*(**C.char)(value))
		if i.choose(text) {
			C.free(unsafe.Pointer(i.text))
			i.text = C.CString(text)
		}
	}
}

//export f0r_get_param_value
func f0r_get_param_value(handle C.uintptr_t, value unsafe.Pointer, index C.int) {
	i := locked(handle)
	defer i.Unlock()
	switch index {
	case positionParameter:
		*(*float64)(value) = i.position
	case textParameter:
		*(**C.char)(value) = i.text
	}
}

//export f0r_update2
func f0r_update2(handle C.uintptr_t, _ C.double, from, to, third, dst *C.uint32_t) {
	_ = third // a mixer of two gets none, and cgo allows only one parameter named _
	i := locked(handle)
	defer i.Unlock()
	frame := func(pixels *C.uint32_t) []uint8 {
		return unsafe.Slice((*uint8)(unsafe.Pointer(pixels)), 4*i.size.X*i.size.Y)
	}
	i.mix(frame(dst), frame(from), frame(to), i.position)
}
