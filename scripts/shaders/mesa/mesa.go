//go:build linux

// Package mesa draws GL transitions with llvmpipe, Mesa's own renderer for the CPU. It is what
// fxdemo's shaders are tested and timed against, and nothing in the product imports it.
package mesa

/*
#cgo pkg-config: egl gl
#define GL_GLEXT_PROTOTYPES
#define EGL_NO_X11
#include <stdlib.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

static int start(void) {
	EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
	if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
		return 0;
	}
	EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
	return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static void attach(GLuint program, GLenum kind, _GoString_ source, char *log, GLsizei room) {
	const char *text = _GoStringPtr(source);
	GLint length = _GoStringLen(source);
	GLuint shader = glCreateShader(kind);
	glShaderSource(shader, 1, &text, &length);
	glCompileShader(shader);
	glGetShaderInfoLog(shader, room, NULL, log);
	glAttachShader(program, shader);
	glDeleteShader(shader);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"slices"
	"strings"
	"unsafe"
)

// A Renderer has two pictures, and a third for every other sampler. Only the goroutine
// that made it may use it.
type Renderer struct {
	size    image.Point
	program C.GLuint
}

// New starts llvmpipe, with pictures whose rows have no gaps.
func New(from, to, other *image.RGBA) (*Renderer, error) {
	runtime.LockOSThread()
	if err := os.Setenv("LIBGL_ALWAYS_SOFTWARE", "1"); err != nil {
		return nil, err
	}
	if C.start() == 0 {
		return nil, errors.New("cannot start Mesa through EGL")
	}
	if name := C.GoString((*C.char)(unsafe.Pointer(C.glGetString(C.GL_RENDERER)))); !strings.Contains(name, "llvmpipe") {
		return nil, fmt.Errorf("the renderer is %s, and not llvmpipe", name)
	}
	r := &Renderer{size: from.Rect.Size()}
	var texture, frame C.GLuint
	for unit, picture := range []*image.RGBA{other, from, to, from} { // the last is drawn on
		C.glGenTextures(1, &texture)
		C.glActiveTexture(C.GLenum(C.GL_TEXTURE0 + unit))
		C.glBindTexture(C.GL_TEXTURE_2D, texture)
		C.glTexImage2D(C.GL_TEXTURE_2D, 0, C.GL_RGBA8, C.GLsizei(picture.Rect.Dx()), C.GLsizei(picture.Rect.Dy()), 0,
			C.GL_RGBA, C.GL_UNSIGNED_BYTE, unsafe.Pointer(&flipped(picture).Pix[0]))
		C.glTexParameteri(C.GL_TEXTURE_2D, C.GL_TEXTURE_MIN_FILTER, C.GL_LINEAR)
		C.glTexParameteri(C.GL_TEXTURE_2D, C.GL_TEXTURE_WRAP_S, C.GL_CLAMP_TO_EDGE)
		C.glTexParameteri(C.GL_TEXTURE_2D, C.GL_TEXTURE_WRAP_T, C.GL_CLAMP_TO_EDGE)
	}
	C.glGenFramebuffers(1, &frame)
	C.glBindFramebuffer(C.GL_FRAMEBUFFER, frame)
	C.glFramebufferTexture2D(C.GL_FRAMEBUFFER, C.GL_COLOR_ATTACHMENT0, C.GL_TEXTURE_2D, texture, 0)
	C.glViewport(0, 0, C.GLsizei(r.size.X), C.GLsizei(r.size.Y))
	return r, nil
}

// flipped returns a picture upside down, as OpenGL counts its rows.
func flipped(picture *image.RGBA) *image.RGBA {
	rows := slices.Collect(slices.Chunk(picture.Pix, picture.Stride))
	slices.Reverse(rows)
	return &image.RGBA{Pix: slices.Concat(rows...), Stride: picture.Stride, Rect: picture.Rect}
}

const (
	vertex = `#version 130
out vec2 _uv;
void main() { gl_Position = gl_Vertex; _uv = gl_Vertex.xy * .5 + .5; }`
	fragment = `#version 130
in vec2 _uv;
uniform float progress, ratio;
uniform sampler2D _from, _to;
vec4 getFromColor(vec2 uv) { return texture2D(_from, uv); }
vec4 getToColor(vec2 uv) { return texture2D(_to, uv); }
#line 0
%s
void main() { gl_FragColor = transition(_uv); }`
)

// Use compiles a transition, for Set and Draw.
func (r *Renderer) Use(source string) error {
	C.glDeleteProgram(r.program)
	r.program = C.glCreateProgram()
	var log [2000]C.char
	C.attach(r.program, C.GL_VERTEX_SHADER, vertex, &log[0], C.GLsizei(len(log)))
	C.attach(r.program, C.GL_FRAGMENT_SHADER, fmt.Sprintf(fragment, source), &log[0], C.GLsizei(len(log)))
	C.glLinkProgram(r.program)
	var linked C.GLint
	if C.glGetProgramiv(r.program, C.GL_LINK_STATUS, &linked); linked == 0 {
		return fmt.Errorf("llvmpipe refuses it: %s", C.GoString(&log[0]))
	}
	C.glUseProgram(r.program)
	r.Set("_from", "int", 1)
	r.Set("_to", "int", 2)
	r.Set("ratio", "float", float64(r.size.X)/float64(r.size.Y))
	r.Set("resolution", "vec2", float64(r.size.X), float64(r.size.Y))
	return nil
}

// Set gives a uniform of a scalar or vector type its value.
func (r *Renderer) Set(name, of string, numbers ...float64) {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	at := C.glGetUniformLocation(r.program, text)
	var f [4]C.GLfloat
	var i [4]C.GLint
	for k, number := range numbers {
		f[k], i[k] = C.GLfloat(number), C.GLint(number)
	}
	switch strings.Replace(of, "bvec", "ivec", 1) {
	case "float":
		C.glUniform1fv(at, 1, &f[0])
	case "vec2":
		C.glUniform2fv(at, 1, &f[0])
	case "vec3":
		C.glUniform3fv(at, 1, &f[0])
	case "vec4":
		C.glUniform4fv(at, 1, &f[0])
	case "int", "bool":
		C.glUniform1iv(at, 1, &i[0])
	case "ivec2":
		C.glUniform2iv(at, 1, &i[0])
	case "ivec3":
		C.glUniform3iv(at, 1, &i[0])
	case "ivec4":
		C.glUniform4iv(at, 1, &i[0])
	}
}

// Draw draws a moment, and waits until that is done.
func (r *Renderer) Draw(progress float64) {
	r.Set("progress", "float", progress)
	C.glRectf(-1, -1, 1, 1)
	C.glFinish()
}

// Frame returns what was drawn.
func (r *Renderer) Frame() *image.RGBA {
	frame := image.NewRGBA(image.Rectangle{Max: r.size})
	pix := unsafe.Pointer(&frame.Pix[0])
	C.glReadPixels(0, 0, C.GLsizei(r.size.X), C.GLsizei(r.size.Y), C.GL_RGBA, C.GL_UNSIGNED_BYTE, pix)
	return flipped(frame)
}
