package check

import (
	"regexp"

	"github.com/fxdemo/fxdemo/internal/glsl/token"
)

// unsupported are the names that mean something to other GLSL compilers.
var unsupported = []struct{ names, reason string }{
	{`dFd[xy]\w*|fwidth\w*`, "there are no derivatives, but a pixel is 1.0 / resolution wide"},
	{`gl_Frag(Color|Data)`, "transition returns the colour"},
	{`gl_\w+`, "a transition is a flat picture"},
	{`[iu]?sampler\w+|(texture(1D|3D|Cube)|shadow[12]D)\w*`, "the only sampler is sampler2D"},
	{`texture\w*(Size|Grad|Offset|Gather|Lod)\w*|texelFetch\w*`, "use texture2D, and NAMEResolution for the size"},
	{`uint|[ud]vec[234]|double|d?mat[234]x[234]|dmat[234]`, "GLSL ES 1.00 does not have this type"},
	{`inverse|determinant|outerProduct|isnan|isinf|modf|roundEven|a(sin|cos|tan)h|\w+BitsTo\w+|noise[1-4]`,
		"GLSL ES 1.00 does not have this function"},
	{`i(Time|Resolution|Mouse|Channel\d)`, "it is Shadertoy's; use progress, ratio, getFromColor and getToColor"},
}

// unknown fails at a name that is not the sort of thing that was wanted.
func unknown(pos token.Pos, name, sort string, right []string) {
	for _, u := range unsupported {
		if regexp.MustCompile("^(" + u.names + ")$").MatchString(name) {
			token.Fail(pos, "%s is not supported: %s", name, u.reason)
		}
	}
	token.Fail(pos, "there is no %s called %.80s%s", sort, name, token.Suggest(name, right))
}
