package player

import (
	"bytes"
	"image"
	"math/rand/v2"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestPhotosAreDroppedOnTheDemoAndOnTheWells(t *testing.T) {
	r := newRig(t, "")
	r.send(Motion{100, 100}, Motion{200, 200})
	r.sees("Drop two photos")
	r.send(Drop{Paths: []string{"red.png"}}, Drop{Paths: []string{"blue.png"}})
	r.becomes("-fade red.png blue.png builtin:clouds")
	if want := "red.png, blue.png, builtin:clouds – fxdemo"; r.fake.hints.Title != want {
		t.Errorf("the title is %q", r.fake.hints.Title)
	}
	r.send(Drop{Paths: []string{"green.png"}, At: middle(r.sees("FROM"))})
	r.becomes("-fade green.png blue.png")
	r.clickOn("swap")
	r.becomes("-fade blue.png green.png")

	testkit.Write(t, ".", "notes.png", []byte("not one"))
	r.send(Drop{Paths: []string{"notes.png"}})
	r.sees("notes.png: not a picture")
	r.becomes("-fade blue.png green.png")

	folder, _ := os.Getwd()
	r.fake.clipboard = "copy\r\n" + (&url.URL{Scheme: "file", Path: folder + "/ramp.png"}).String() + "\r\n"
	r.key("Ctrl+v")
	r.becomes("/ramp.png 5s")
	for _, want := range []string{"green.png builtin:clouds", "-fade green.png blue.png", "-fade red.png blue.png"} {
		r.clickOn("undo")
		r.becomes(want)
	}
	r.clickOn("redo")
	r.becomes("-fade green.png blue.png")
}

func TestADragIsOneChangeAndALookTakesItsRivalsPlace(t *testing.T) {
	r := newRig(t, "red.png blue.png ramp.png,warp=0.1")
	start, end := r.widget("Blur", 2), r.widget("Blur", 40)
	r.send(Motion(start), Button{At: start, Down: true, Primary: true})
	r.send(Motion(end))
	r.send(Button{At: end, Primary: true})
	r.becomes("ramp.png,blur=1 ")
	r.key("Ctrl+z")
	r.becomes("ramp.png,warp=0.1 ")
	r.clickAt(r.widget("Softness", 12.5))
	r.send(Typed("0.75"), KeyPress{Name: "Return"})
	r.becomes("-softness 0.75")
	r.clickAt(r.widget("Length", 12.5))
	r.send(Typed("q"), KeyPress{Name: "Return"})
	r.sees("must be a time")
	r.clickAt(r.widget("Ease", 2))
	r.clickOn("ease-out")
	r.becomes("-ease ease-out")
}

func TestAShadersUniformsGetControlsAndItsErrorsShow(t *testing.T) {
	r := newRig(t, "red.png blue.png")
	const source = `uniform bool view; uniform vec2 centre; uniform vec3 color;
		vec4 transition(vec2 uv) { return vec4(color, 1.); }`
	testkit.Write(t, ".", "my.glsl", []byte(source))
	r.send(Drop{Paths: []string{"my.glsl"}})
	r.clickAt(r.widget("View", 1))
	r.clickAt(r.widget("Centre y", 9.6))
	r.clickAt(r.widget("Color", 2))
	r.clickAt(r.sees("Reset").Min.Sub(image.Pt(0, r.ui.Em)))
	r.becomes("my.glsl,view=true,centre=0:1,color=#")
	r.clickAt(r.widget("Steered by", 2))
	r.clickOn("diagonal")
	r.sees("Softness")

	testkit.Write(t, ".", "my.glsl", []byte(strings.Replace(source, "(color", "(colr", 1)))
	r.wait(time.Second)
	r.sees("my.glsl:2:")
	r.sees("vec4(colr")
}

func TestTheGalleryChoosesAndHasWhatWasSaved(t *testing.T) {
	r := newRig(t, "red.png blue.png builtin:iris -edge gold")
	r.clickOn("Save preset")
	r.until("a field", r.ui.Typing)
	r.clickOn("Save")
	r.sees("Saved library/iris-edge.transition")
	content, _ := os.ReadFile("library/iris-edge.transition")
	if string(content) != "builtin:iris,edge=gold,softness=0.1\n" {
		t.Errorf("the preset has %q", content)
	}
	r.key("n")
	r.key("Ctrl+s")
	r.answer("library/iris-edge")
	r.sees("Replace iris-edge.transition?")
	r.clickOn("Cancel")
	if content, _ := os.ReadFile("library/iris-edge.transition"); strings.Contains(string(content), "invert") {
		t.Error("it was replaced")
	}

	r.clickOn("Click to choose another")
	r.clickOn("Cancel")
	r.becomes("-invert")
	r.key("g")
	r.sees("Choose a transition")
	r.clickAt(image.Pt(100, 150))
	r.becomes("blue.png library/iris-edge.transition 5s")
	if !r.playing() || !r.open || len(r.beneath) > 0 {
		t.Error("it has not come back to the studio")
	}
}

func TestEachProductIsACommand(t *testing.T) {
	r := newRig(t, "red.png blue.png builtin:iris,x=0.2 -edge gold")
	const fade = "fade [red.png blue.png] [builtin:iris,x=0.2] "
	for product, want := range map[string]string{
		"GIF": fade + "854x480 out.gif", "Still": fade + "64x36 out.png", "Sheet": fade + "1920x1080 out.png",
		"Map": "map [] [builtin:iris,x=0.2] 1920x1080 out.pgm",
	} {
		r.clickOn("Export")
		r.clickOn(product)
		r.clickOn("Export…")
		r.answer("out")
		r.until("an export", func() bool { return len(r.exports) > 0 && r.job == nil })
		if got := <-r.exports; got != want {
			t.Errorf("%s is %s", product, got)
		}
	}
}

func TestAnExportWithoutFFmpegOffersAGIFAndCanBeCancelled(t *testing.T) {
	r := newRig(t, "red.png blue.png")
	t.Setenv("PATH", "")
	r.key("Ctrl+e")
	r.key("Return")
	r.sees("ffmpeg")
	r.clickOn("Make a GIF")
	r.answer("slow")
	r.sees("25%")
	r.send(Closing{})
	r.sees(quitTitle)
	r.key("Escape")
	r.clickOn("Cancel")
	r.sees("nothing was written")
	if got := <-r.exports; !strings.HasSuffix(got, "slow.gif") || r.status.Done {
		t.Errorf("it has exported %s, or quit", got)
	}
}

func TestAFindingHasItsRemedy(t *testing.T) {
	r := newRig(t, "-fade red.png blue.png ramp.png,speed=50 -inspect")
	r.clickOn("Make it smooth")
	r.becomes("ramp.png 5s -smooth")
	r.until("no finding", func() bool { return r.advised == r.status.Fade && !r.advising && len(r.findings) == 0 })
}

func TestAFadeClosesUnlessItIsTouched(t *testing.T) {
	for name, events := range map[string][]Event{
		"nothing": {Motion{10, 10}, Motion{200, 200}}, "a key": {KeyPress{Name: "Left Shift"}},
	} {
		r := newRig(t, "-fade red.png blue.png ramp.png 5000 50")
		r.fake.state.Scales = true
		if r.send(events...); name == "nothing" && !r.plain {
			t.Error("its window is not bare")
		}
		r.wait(6 * time.Second)
		if r.wait(time.Second); r.status.Done != (name == "nothing") {
			t.Errorf("after %s, done is %v", name, r.status.Done)
		}
	}
}

func TestTheStudioLoopsWithRestsAndIsIdleWhenPaused(t *testing.T) {
	r := newRig(t, "red.png blue.png builtin:iris 1s")
	var moments []time.Duration
	for range 6 {
		r.wait(500 * time.Millisecond)
		moments = append(moments, r.status.T/time.Millisecond)
	}
	if want := []time.Duration{500, 1000, 1000, 0, 0, 500}; !slices.Equal(moments, want) {
		t.Errorf("it is at %d ms", moments)
	}
	r.clickAt(middle(r.room))
	r.send(Departure{})
	r.until("thumbnails", func() bool { return !r.advising && r.advised == r.status.Fade })
	frames := r.fake.frames
	for range 20 {
		r.wait(time.Second)
	}
	if r.playing() || r.fake.frames != frames {
		t.Errorf("it has drawn %d frames while it was paused", r.fake.frames-frames)
	}
}

func TestAnUnattendedScreenTakesNoDrops(t *testing.T) {
	r := newRig(t, "-fade red.png blue.png ramp.png -wall 2x1 -tile 1")
	r.send(Motion{10, 10}, Motion{200, 200}, Drop{Paths: []string{"green.png"}}, KeyPress{Name: "o", Ctrl: true})
	if r.loading() || r.hasOverlay() || r.asking {
		t.Error("it has answered")
	}
}

// Whatever is done at whatever size, the window holds what painting it afresh would give.
func TestAnyInputLeavesNoStalePixel(t *testing.T) {
	keys := strings.Fields("Tab Up Down i b g h v l n x z m o 1 Space Left Return Escape Ctrl+z Ctrl+y Ctrl+e PageDown")
	for seed, args := range []string{"red.png blue.png", "shader:shape", "-quad3d -inspect", "-tunnel", ""} {
		r, random := newRig(t, args), rand.New(rand.NewPCG(uint64(seed), 1))
		r.fake.state.Size = image.Pt(480, 360)
		for step := range 120 {
			at := image.Pt(random.IntN(r.screen.Size.X), random.IntN(r.screen.Size.Y))
			switch random.IntN(12) {
			case 0:
				r.fake.state.Size = image.Pt(1+random.IntN(500), 1+random.IntN(400))
			case 1:
				r.send(Wheel(random.IntN(5) - 2))
			case 2:
				r.send(Drop{Paths: []string{[]string{"green.png", "ramp.png", "3d:cube", "gone"}[step%4]}, At: at})
			case 3, 4, 5:
				if key := keys[random.IntN(len(keys))]; key != "Escape" || r.prompt != nil {
					r.key(key)
				}
			case 6, 7:
				r.send(Motion(at), Button{At: at, Down: step%2 == 0, Primary: true})
			default:
				r.clickAt(at)
			}
			r.touched = true
			r.wait(70 * time.Millisecond)
			testkit.Await(t, "the show", func() bool {
				r.wait(0)
				return !r.loading()
			})
			if !r.plain {
				afresh := image.NewRGBA(r.fake.pixels.Rect)
				r.ui.Damage(afresh.Rect)
				if r.ui.Paint(afresh); !bytes.Equal(afresh.Pix, r.fake.pixels.Pix) {
					t.Fatalf("%s: step %d has left stale pixels", args, step)
				}
			}
		}
	}
}

func TestADragEndsWithItsShow(t *testing.T) {
	r := newRig(t, "-quad3d -inspect")
	at := middle(r.room)
	r.send(Motion(at), Button{At: at, Down: true, Primary: true}, Motion(at.Add(image.Pt(30, 0))))
	r.send(Drop{Paths: []string{"red.png", "blue.png"}})
	r.becomes("-fade red.png blue.png")
	r.send(Motion(at))
	r.becomes("-fade red.png blue.png")
}

func TestForDoesNotCloseAStudioThatIsInUse(t *testing.T) {
	for _, used := range []bool{false, true} {
		r := newRig(t, "-quad3d turn=0,0,0..0,90,0 -for 1s -inspect")
		if used {
			r.key("Space")
		}
		if r.wait(2 * time.Second); r.status.Done == used {
			t.Errorf("if used is %v, so is done", used)
		}
	}
}
