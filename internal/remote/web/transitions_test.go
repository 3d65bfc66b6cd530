package web

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// offered returns the IDs of one of the page's lists, by name.
func (c client) offered(list string) map[string]string {
	ids := map[string]string{}
	for _, o := range c.menu(c.t.Context()).lists()[list].Options {
		ids[o.Name] = o.ID
	}
	return ids
}

func (c client) picks(name, look, direction, want string) {
	c.t.Helper()
	id := c.offered("schema")[name]
	answer := c.gets(200, "POST settings", fmt.Sprintf(`{"schema": %q, "look": %q, "direction": %q}`, id, look, direction))
	wantText(c.t, answer, fmt.Sprintf(`"chosen":%q`, id))
	folder, err := filepath.Abs("fx")
	testkit.Must(c.t, err)
	if got := strings.TrimPrefix(c.screen.Changed()["schema"], folder+separator); got != want {
		c.t.Errorf("%s, %q, %q is %s, want %s", name, look, direction, got, want)
	}
	if strings.Contains(answer, "fx"+separator) {
		c.t.Errorf("the answer tells a path: %s", answer)
	}
}

func TestOnlyWhatIsOfferedCanBeChosen(t *testing.T) {
	inFolder(t, "a b")
	const shader = "uniform float blur; // = 0.5\nvec4 transition(vec2 uv) { return getToColor(uv) * blur; }"
	for name, text := range map[string]string{
		"fx/soft_iris.transition": "builtin:iris,blur=0.1", "fx/old/soft_iris.transition": "move:push",
		"fx/SlowBurn.glsl": shader, "fx/broken.glsl": "vec4", "private.glsl": shader,
	} {
		testkit.Write(t, ".", name, []byte(text))
	}
	c := start(t, "p -schema fx,ease=ease-out")
	c.picks("iris", "warp", "up", "builtin:iris,warp=0.12,softness=0.35")
	c.picks("cube", "warp", "up", "3d:cube,direction=up")
	c.picks("zoom", "", "up", "move:zoom")
	c.picks("Whip pan", "blur", "down", "shader:whip,direction=down")
	c.picks("Calm mix", "edge", "up", "set:calm,edge=orange")
	c.picks("Slow Burn", "blur", "", "SlowBurn.glsl,ease=ease-out")
	c.picks("soft iris (2)", "warp", "", "soft_iris.transition,ease=ease-out,warp=0.12,softness=0.35")
	if c.offered("schema")["broken"] != "" {
		t.Error("it offers a shader that does not compile")
	}
	for _, text := range []string{
		"private.glsl", "fx/SlowBurn.glsl", "p/a", "shader:shape,picture=p/a", "shader:leak,schema=private.glsl",
	} {
		c.gets(400, "POST settings", fmt.Sprintf(`{"schema": %q}`, text))
	}
}

func TestAWallIsOfferedWhatCanCrossIt(t *testing.T) {
	inFolder(t, "a b")
	c := start(t, "p -sync -wall 2x1 -tile 1")
	c.picks("push", "", "", "move:push,direction=up")
	c.picks("iris", "warp", "", "builtin:iris")
	if c.offered("schema")["cube"] != "" || c.offered("look")["Warp"] != "" || c.offered("look")["Glowing edge"] == "" {
		t.Errorf("it offers %v, with the looks %v", c.offered("schema"), c.offered("look"))
	}
}

func TestWhatTheReleaseSavedOpensWhole(t *testing.T) {
	inFolder(t, "a b")
	testkit.Write(t, "state", state.Of("changes", []string{"p"}), []byte(`{"version":1,"data":{`+
		`"settings":{"hold":"900s","schema":"builtin:iris,x=0.2","zoom":"1.15"},"message":{"text":"Hi","bottom":true}}}`))
	c := start(t, "p")
	c.says("GET status", `"message":"Hi"`)
	for _, text := range []string{`"hold":900`, `"zoom":1.15`, `"chosen":"builtin:iris,x=0.2"`} {
		c.says("GET settings", text)
	}
}
