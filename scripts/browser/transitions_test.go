//go:build linux

package browser

import (
	"os"
	"testing"
)

func TestChoosingATransition(t *testing.T) {
	const chosen = "$$('#schema, #look, #direction').map(e => e.disabled ? '-' : e.selectedOptions[0]?.text)"
	f := newFrame(t)
	f.paint("Alps Bay")
	f.write("fx/warm_glow.transition", []byte("builtin:clouds,softness=0.6"))
	f.write("fx/SlowFade.glsl", []byte(
		"vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress * progress); }"))
	f.flags += " -schema fx"
	f.start()
	p := newPhone(t, f.link())
	p.tap("Settings")
	p.await(chosen, "The show’s own,-,-")
	p.await("$$('#schema optgroup').map(e => e.label)", "In this show,Mixes,Wipes,3D,Moves,Shaders")
	p.await("$$('#schema optgroup:first-of-type option').map(e => e.text)", "Slow Fade,Warm glow")
	p.inspect("own")
	for _, step := range []struct{ list, name, saved, shown string }{
		{"#schema", "Barn doors vertical", `"builtin:barn-doors-vertical"`, "Barn doors vertical,Usual,-"},
		{"#look", "Warp", "vertical,warp=0.12", "Barn doors vertical,Warp,-"},
		{"#schema", "Push", `"move:push"`, "Push,-,Usual"},
		{"#direction", "Up", `"move:push,direction=up"`, "Push,-,Up"},
		{"#schema", "Light leak", `"shader:leak"`, "Light leak,-,-"},
		{"#schema", "Warm glow", `warm_glow.transition"`, "Warm glow,Usual,-"},
		{"#look", "Blur", "warm_glow.transition,blur=0.03", "Warm glow,Blur,-"},
	} {
		p.pick(step.list, step.name)
		f.awaitIn("state/changes-*", "("+step.saved+")")
		p.await(chosen, step.shown)
	}
	restart := func() {
		f.stop()
		p.sees("The screen cannot be reached")
		p.value("$('#schema').value = '3d:cube'") // which only a new answer undoes
		f.start()
	}
	restart()
	p.await(chosen, "Warm glow,Blur,-")
	p.inspect("transition")

	must(t, os.Remove(f.path("fx/warm_glow.transition")))
	p.await(chosen, "Warm glow,-,-")
	p.sees("Its file cannot be played")
	p.inspect("gone")
	f.call("POST", "next")
	f.says("status", "Bay.png")
	restart()
	p.await(chosen, "The show’s own,-,-")
}
