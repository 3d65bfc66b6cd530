package player

import (
	"image"
	"image/color"
	"image/draw"
	"net/url"
	"time"

	"github.com/skip2/go-qrcode"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/output/ui"
)

// A Pairing is how a phone finds the remote.
type Pairing interface {
	// Link returns the page's address, with the key in its fragment.
	Link() string
	Paired() bool
}

// cardStays is how long R shows the key to whoever walks past.
const cardStays = 2 * time.Minute

// A card shows the link as a QR code. It is the window's own, and no part of the
// show, so it is in no screenshot.
type card struct {
	link    string // empty while it is not shown
	until   time.Time
	checked time.Time
	face    *image.RGBA // of the link, for a window of the size below
	size    image.Point
}

func (p *player) toggleCard() {
	switch c := &p.card; {
	case p.Pairing == nil:
		p.say("there is no remote: start a kiosk with -remote :8080")
	case p.now.Before(c.until):
		c.until = time.Time{}
	default:
		c.until = p.now.Add(cardStays)
	}
}

// keepCard follows the link, which changes with the network and the key.
func (p *player) keepCard() {
	c, link := &p.card, p.card.link
	wanted := p.Pairing != nil && (p.now.Before(c.until) || p.status.Empty && !p.Pairing.Paired())
	switch {
	case !wanted || p.status.Dark:
		link = ""
	case link == "" || p.now.Sub(c.checked) >= time.Second:
		link, c.checked = p.Pairing.Link(), p.now
	}
	if link != c.link {
		c.link, c.face = link, nil
	}
}

func (c *card) draw(u *ui.UI) {
	if c.link == "" {
		return
	}
	if c.face == nil || c.size != u.Size {
		c.face, c.size = pixels.View{BGRA: true}.Order(cardFace(c.link, u.Size)), u.Size
	}
	u.Picture(c.size.Sub(c.face.Rect.Size()).Div(2), c.face, u.Em)
}

func cardFace(link string, window image.Point) *image.RGBA {
	code, err := qrcode.New(link, qrcode.Medium)
	address, badLink := url.Parse(link)
	if err != nil || badLink != nil {
		return new(image.RGBA) // keys are too short for that
	}
	fragment, _ := url.ParseQuery(address.EscapedFragment())
	room := min(window.X, window.Y)
	modules := code.Bitmap() // with its quiet zone
	module := max(1, room*11/20/len(modules))
	side, large, small := module*len(modules), text.NewPen(max(11, room/24)), text.NewPen(max(9, room/40))
	margin := large.Size
	width := min(window.X, max(side+2*margin, window.Y*9/10))
	face := image.NewRGBA(image.Rect(0, 0, width, 2*margin+large.Line()+side+2*small.Line()))
	draw.Draw(face, face.Rect, image.White, image.Point{}, draw.Src)

	y := margin
	write := func(pen *text.Pen, ink color.Color, words string) {
		for _, line := range pen.Wrap(words, width-margin, 1) {
			pen.Write(face, image.Pt((width-pen.Width(line))/2, y), ink, line)
		}
		y += pen.Line()
	}
	write(large, text.Paper, "Scan to pair your phone")
	for row := range modules {
		for column, dark := range modules[row] {
			if at := image.Pt((width-side)/2+column*module, y+row*module); dark {
				draw.Draw(face, image.Rect(0, 0, module, module).Add(at), image.Black, image.Point{}, draw.Src)
			}
		}
	}
	y += side
	write(small, text.Paper, "or open http://"+address.Host)
	write(small, color.Gray{Y: 96}, "with the key "+fragment.Get("key"))
	return face
}
