//go:build linux

// Shaders times the published GL transitions and our own at 1080p, beside Mesa's llvmpipe,
// and prints a table for docs/performance.md. It needs npm and Mesa, which scripts/bench installs.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"image"
	"log"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/image/bmp"
	"golang.org/x/image/draw"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/shader"
	"github.com/fxdemo/fxdemo/scripts/shaders/collection"
	"github.com/fxdemo/fxdemo/scripts/shaders/mesa"
)

// moments are timed in turn on each side, so that a noisy machine slows both alike.
var moments = []float64{0.11, 0.31, 0.51, 0.71, 0.91}

// A rig draws the same pictures through both.
type rig struct {
	from, to, dst *image.RGBA
	picture       *shader.Picture // for any sampler
	mesa          *mesa.Renderer
	ours          *shader.Transition
}

func newRig(size image.Point) (*rig, error) {
	sample := func(file string) *image.RGBA {
		picture, source := image.NewRGBA(image.Rectangle{Max: size}), must(bmp.Decode(strings.NewReader(file)))
		draw.ApproxBiLinear.Scale(picture, picture.Rect, source, source.Bounds(), draw.Src, nil)
		return picture
	}
	other := sample(assets.Transition)
	r := &rig{from: sample(assets.Fond1), to: sample(assets.Fond2), picture: must(shader.NewPicture(other))}
	r.dst = image.NewRGBA(r.from.Rect)
	var err error
	r.mesa, err = mesa.New(r.from, r.to, other)
	return r, err
}

// open compiles a shader for our side, and use for Mesa's, with the same defaults.
func (r *rig) open(name, source string) (*shader.Program, error) {
	program, err := shader.Compile(name, []byte(source))
	if err != nil {
		return nil, err
	}
	settings := shader.Settings{Pictures: map[string]*shader.Picture{}}
	for _, u := range program.Uniforms() {
		if u.Kind == shader.Sampler && !strings.Contains(source, u.Name+"Outline") { // of which Mesa knows nothing
			settings.Pictures[u.Name] = r.picture
		}
	}
	r.ours, err = program.Open(pixels.Whole(r.dst.Rect.Size()), settings)
	return program, err
}

func (r *rig) use(program *shader.Program, source string) error {
	if err := r.mesa.Use(source); err != nil {
		return err
	}
	for _, u := range program.Uniforms() {
		r.mesa.Set(u.Name, u.Type, u.Default...)
	}
	return nil
}

func (r *rig) draw(progress float64) {
	r.ours.Mix(r.dst, r.from, r.to, timing.Never, time.Duration(progress*float64(time.Second)), time.Second)
}

// A result is in milliseconds of CPU, on all cores together.
type result struct {
	name                    string
	compiling, ours, theirs float64
}

func (r result) ratio() float64 { return r.ours / r.theirs }

func (r *rig) measure(name, source string) result {
	var program *shader.Program
	found := result{name: name, compiling: cpu(func() { program = must(r.open(name, source)) })}
	if err := r.use(program, source); err != nil {
		log.Fatal(name, ": ", err)
	}
	r.draw(0.5) // the first frames are left out, since llvmpipe compiles in its first
	r.mesa.Draw(0.5)
	for _, progress := range moments {
		found.ours += cpu(func() { r.draw(progress) }) / float64(len(moments))
		found.theirs += cpu(func() { r.mesa.Draw(progress) }) / float64(len(moments))
	}
	return found
}

func cpu(work func()) float64 {
	now := func() float64 {
		var used syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used) // never fails
		return float64(used.Utime.Nano()+used.Stime.Nano()) / 1e6
	}
	before := now()
	work()
	return now() - before
}

func main() {
	log.SetFlags(0)
	each := flag.String("each", "", "print a row for each shader whose name matches this `pattern`, and time no others")
	flag.Parse()
	wanted, r := must(regexp.Compile(*each)), must(newRig(image.Pt(1920, 1080)))

	row := func(label string, r result) {
		fmt.Printf("| %s | %.1f | %.1f | %.3f | %.1f |\n", label, r.ours, r.theirs, r.ratio(), r.compiling)
	}
	fmt.Println("| Shader at 1080p | ms of CPU a frame | llvmpipe's | Ratio | ms to compile and open |")
	fmt.Println("|---|--:|--:|--:|--:|")
	var all []result
	for _, t := range must(collection.Load()) {
		if wanted.MatchString(t.Name) {
			if all = append(all, r.measure(t.Name, t.Source)); *each != "" {
				row(t.Name, all[len(all)-1])
			}
		}
	}
	if len(all) > 0 {
		by := func(key func(result) float64) []result {
			return slices.SortedFunc(slices.Values(all), func(a, b result) int { return cmp.Compare(key(a), key(b)) })
		}
		median := func(key func(result) float64) float64 { return key(by(key)[len(all)/2]) }
		ours, compiling := func(r result) float64 { return r.ours }, func(r result) float64 { return r.compiling }
		fmt.Printf("| Medians of %d published | %.1f | %.1f | %.3f | %.1f |\n", len(all), median(ours),
			median(func(r result) float64 { return r.theirs }), median(result.ratio), median(compiling))
		slowest, worst, longest := by(ours)[len(all)-1], by(result.ratio)[len(all)-1], by(compiling)[len(all)-1]
		row("The slowest, "+slowest.name, slowest)
		row("The worst ratio, "+worst.name, worst)
		row("The longest to compile, "+longest.name, longest)
	}
	for _, name := range shader.Names() {
		if wanted.MatchString("shader:" + name) {
			row("`shader:"+name+"`", r.measure(name, shader.Source(name)))
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
