// Each line with an ERROR is tried alone. After that word come the text at which the caret
// must point, or $ for the end of the code, and a part of the message.

#defien A 1 // ERROR defien: did you mean define?
#include "noise.glsl" // ERROR include: #include is not supported
#extension GL_OES_standard_derivatives : require // ERROR GL_OES: extension GL_OES_standard_derivatives is not supported
#extension GL_OES_standard_derivatives : enable
#error no way // ERROR error: #error no way
#endif // ERROR endif: has no #if
#ifdef GL_ES // ERROR ifdef: no #endif
#if 1 / 0 // ERROR /: divides by 0
#if 1.5 // ERROR 1.5: whole number
#if (1 // ERROR $: expected )
#if 1 2 // ERROR 2: out of place
#define // ERROR $: a name must follow
#define F(a, a) a // ERROR a): two parameters
#define F(a b // ERROR  b: expected , or )
#if 0 && 1 / 0 || UNKNOWN
café 'is' skipped
#endif
#define PAIR(a, b) vec2(a, b)
#define BROKEN (1. + nowhere)
#define GLUE(a, b) a ## b

varying vec2 place; // ERROR varying: varying is not supported
layout(location = 0) out vec4 colour; // ERROR layout: layout is not supported
out vec4 colour; // ERROR out: in and out are not supported
uniform samplerCube sky; // ERROR samplerCube: samplerCube is not supported
uniform flaot x; // ERROR flaot: did you mean float?
uniform float x; // = high // ERROR high: default of x must be a constant float
uniform float x; // = 0,5 // ERROR 0,5: default of x must be a constant float
uniform vec2 x; // = vec2(1, 2 // ERROR vec2(: default of x must be a constant vec2
uniform vec2 x; // = vec3(1) // ERROR vec3: this default is vec3, but x is vec2
uniform float x; // = 1. / 0. // ERROR x: not a finite number
uniform float x = progress; // ERROR progress: default must be constant
uniform sampler2D many[17]; // ERROR many: 16 may be samplers
uniform float strength;
uniform sampler2D maps[2];
sampler2D loose; // ERROR loose: must be a uniform or a parameter
const float k; // ERROR k: needs a value
float strength; // ERROR strength: declared twice
float vec2; // ERROR vec2: is a type
void nothing; // ERROR nothing: only a function can be void
float a[0]; // ERROR 0: constant int above 0
float a[int(strength)]; // ERROR int: constant int above 0
float a[]; // ERROR a[: needs a length
vec4 a[2000]; // ERROR 2000: more than 4096 numbers
float a[2][2]; // ERROR [2];: arrays of arrays are not supported
struct Twins { float a; int a; }; // ERROR a; }: two fields called a
struct Light { vec3 colour; float power; };

float f(float x) { return f(x); } // ERROR f(x): recursion is not supported
float g(); float h() { return g(); } float g() { return h(); } // ERROR h(); }: recursion is not supported
float g(); float h() { return g(); } // ERROR g(); }: has no body
float f() { } // ERROR f(: never returns its float
float f() { return; } // ERROR return: must return float
void f() { return 1.; } // ERROR return: is void
int f(); float f() { return 1.; } // ERROR f() {: declared before with another result
void set(out float x) { x = 2.; }
int both(float a, int b) { return 1; }
int both(int a, float b) { return 2; }
int both(int a, float c) { return 3; } // ERROR both: defined twice

vec4 transition(vec2 uv) {
	Light light;
	const float half_ = .5;
	float x = progres; // ERROR progres: did you mean progress?
	vec4 c = getFromColour(uv); // ERROR getFromColour: did you mean getFromColor?
	float x = smoothStep(0., 1., uv.x); // ERROR smoothStep: did you mean smoothstep?
	float x = light.color.r; // ERROR color: did you mean colour?
	float x = below(); // ERROR below: defined further down
	/* é — ü */ float x = nowhere; // ERROR nowhere: no variable called nowhere
	float x = BROKEN; // ERROR BROKEN: no variable called nowhere
	vec2 p = PAIR(1., nowhere); // ERROR nowhere: no variable called nowhere
	vec2 p = PAIR(1.); // ERROR PAIR: takes 2 arguments, not 1
	float x = GLUE(u, v); // ERROR GLUE: ## is not supported
	float x = fwidth(uv.x); // ERROR fwidth: fwidth is not supported
	float x = dFdx(uv.x); // ERROR dFdx: no derivatives
	float x = iTime; // ERROR iTime: Shadertoy
	gl_FragColor = vec4(1); // ERROR gl_FragColor: transition returns the colour
	uint n; // ERROR uint: uint is not supported
	int n = 1u; // ERROR 1u: uint is not supported
	int n = 1 << 2; // ERROR <<: << is not supported
	switch (1) {} // ERROR switch: switch is not supported
	float x = 1.0.0; // ERROR 1.0.0: not a number
	int n = 09; // ERROR 09: not a number
	int n = 99999999999; // ERROR 9: too large
	float x = −1.; // ERROR −: U+2212
	float x = 1. // ERROR $: expected ;
	float y = 2.;
	float x = (1. + 2.; // ERROR ;: expected ), not ;
	float x = 1. + ; // ERROR ;: expected a value
	float inner(float x) { return x; } // ERROR inner: is a } missing above?
	/* never closed // ERROR /*: never closed
	int n = 1.5; // ERROR 1.5: this is float, where int is needed
	vec3 c = getToColor(uv); // ERROR getToColor: this is vec4, where vec3 is needed
	if (y) {} // ERROR y: where bool is needed
	vec2 p = uv + vec3(1); // ERROR +: does not work on vec2 and vec3
	bool b = uv < uv; // ERROR <: does not work on vec2 and vec2
	float x = y % 2.; // ERROR %: use mod
	float x = -true; // ERROR -: does not work on bool
	y *= uv; // ERROR *=: this gives vec2, where float is needed
	float x = y > 0. ? uv : 1.; // ERROR ?: cannot choose between vec2 and float
	float x = uv.z; // ERROR z: vec2 has no .z
	vec2 p = uv.xg; // ERROR xg: vec2 has no .xg
	float x = uv[2]; // ERROR 2: has no element 2
	float x = y[0]; // ERROR [: cannot be indexed
	uv.xx = uv; // ERROR xx: names a component twice
	progress = 0.; // ERROR progress: is a uniform
	half_++; // ERROR half_: is constant
	set(strength); // ERROR strength: is a uniform
	(y + 1.) = 2.; // ERROR +: not a variable
	vec3 c = vec3(uv); // ERROR vec3(: needs 3 numbers, and has 2
	vec2 p = vec2(uv, 1); // ERROR 1: full before this
	Light l = Light(vec3(1)); // ERROR Light(: needs 2 values
	vec2 p = mix(uv, vec3(1), .5); // ERROR mix: no mix(vec2, vec3, float): the nearest is mix(vec2, vec2, float)
	int n = both(1, 1); // ERROR both: could be both(float, int) or both(int, float)
	break; // ERROR break: not in a loop
	uniform float x; // ERROR x: outside any function
	vec4 c = texture2D(maps[int(uv.x * 2.)], uv); // ERROR [: chosen by a constant
	return uv; // ERROR uv: this is vec2, where vec4 is needed
	return vec4(1);
}

float below() { return 1.; }
uniform vec3 resolution; // ERROR resolution: is given as vec2
uniform float most; /* = 0.5 - 1.0 at most */ // ERROR 0.5: must be a constant
