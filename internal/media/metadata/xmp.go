package metadata

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"image"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/bep/imagemeta"

	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// The namespaces that are read.
const (
	dublinCore    = "http://purl.org/dc/elements/1.1/"
	xmpBasic      = "http://ns.adobe.com/xap/1.0/"
	xmpEXIF       = "http://ns.adobe.com/exif/1.0/"
	photoshop     = "http://ns.adobe.com/photoshop/1.0/"
	iptcExtension = "http://iptc.org/std/Iptc4xmpExt/2008-02-29/"
	rdf           = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	mwgRegions    = "http://www.metadataworkinggroup.com/schemas/regions/"
	mwgArea       = "http://ns.adobe.com/xmp/sType/Area#"
	windowsRegion = "http://ns.microsoft.com/photo/1.2/t/Region#"
	xmlItself     = "http://www.w3.org/XML/1998/namespace"
)

// The limits on a packet of XMP.
const (
	maxXMP   = 4 << 20
	maxDepth = 32
)

// A node is an element or an attribute: XMP may write a value as either.
type node struct {
	name     xml.Name
	value    string
	children []*node
}

func readXMP(walk func(imagemeta.Options), content *io.SectionReader) *node {
	root := new(node)
	walk(imagemeta.Options{Sources: imagemeta.XMP, HandleXMP: func(packet io.Reader) error {
		root.parse(packet)
		return nil
	}})
	if packet := packetOfPNG(content); packet != nil {
		root.parse(packet)
	}
	return root
}

// packetOfPNG returns the XMP of a PNG file, which imagemeta does not look for, or nil.
func packetOfPNG(content *io.SectionReader) io.Reader {
	const signature, start = "\x89PNG\r\n\x1a\n", "iTXtXML:com.adobe.xmp\x00\x00\x00\x00\x00"
	var header [4 + len(start)]byte
	_, err := content.ReadAt(header[:], 0)
	isPNG := err == nil && bytes.HasPrefix(header[:], []byte(signature))
	for at := int64(len(signature)); isPNG; {
		if _, err := content.ReadAt(header[:], at); err != nil || header[4] == 0 {
			break
		}
		length := int64(binary.BigEndian.Uint32(header[:]))
		if string(header[4:]) == start {
			return io.NewSectionReader(content, at+int64(len(header)), max(0, length+8-int64(len(header))))
		}
		at += length + 12
	}
	return nil
}

// parse adds what it can read of a packet to n's children.
func (n *node) parse(packet io.Reader) {
	text, _ := io.ReadAll(io.LimitReader(packet, maxXMP))
	decoder := xml.NewDecoder(strings.NewReader(clean(string(text)))) // XML forbids what clean removes
	decoder.Strict = false
	for open := []*node{n}; len(open) > 0 && len(open) < maxDepth; {
		token, err := decoder.Token()
		if err != nil {
			return
		}
		switch parent := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			element := &node{name: token.Name}
			for _, attribute := range token.Attr {
				element.children = append(element.children, &node{name: attribute.Name, value: attribute.Value})
			}
			parent.children, open = append(parent.children, element), append(open, element)
		case xml.CharData:
			if strings.TrimSpace(parent.value) == "" {
				parent.value = string(token)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		}
	}
}

// all yields the outermost nodes below n that have a name.
func (n *node) all(space, local string) iter.Seq[*node] {
	var walk func(*node, func(*node) bool) bool
	walk = func(parent *node, yield func(*node) bool) bool {
		for _, child := range parent.children {
			named := child.name == xml.Name{Space: space, Local: local}
			if named && !yield(child) || !named && !walk(child, yield) {
				return false
			}
		}
		return true
	}
	return func(yield func(*node) bool) { walk(n, yield) }
}

// text returns a property's value: of a list of languages, the default or the first.
func (n *node) text(space, local string) string {
	for property := range n.all(space, local) {
		value := clean(property.value)
		for item := range property.all(rdf, "li") {
			if value == "" || item.text(xmlItself, "lang") == "x-default" && clean(item.value) != "" {
				value = clean(item.value)
			}
		}
		if value != "" {
			return value
		}
	}
	return ""
}

// faces returns the regions, which are written for the picture as it is stored.
func (n *node) faces(orientation picture.Orientation) (faces []Region) {
	add := func(left, top, width, height float64) {
		r := Region{max(0, left), max(0, top), min(1, left+width), min(1, top+height)}
		if r.Left < r.Right && r.Top < r.Bottom { // and so none is NaN
			faces = append(faces, r.upright(orientation))
		}
	}
	for list := range n.all(mwgRegions, "RegionList") {
		for region := range list.all(rdf, "li") {
			number := func(name string) float64 {
				value, _ := strconv.ParseFloat(region.text(mwgArea, name), 64)
				return value
			}
			if kind := region.text(mwgRegions, "Type"); kind == "" || kind == "Face" || kind == "Pet" {
				add(number("x")-number("w")/2, number("y")-number("h")/2, number("w"), number("h"))
			}
		}
	}
	if faces != nil { // programs that write both kinds list each face twice
		return faces
	}
	for rectangle := range n.all(windowsRegion, "Rectangle") {
		var left, top, width, height float64
		_, err := fmt.Sscan(strings.ReplaceAll(rectangle.value, ",", " "), &left, &top, &width, &height)
		if err == nil {
			add(left, top, width, height)
		}
	}
	return faces
}

func (r Region) upright(o picture.Orientation) Region {
	corner := o.Source(image.Point{}, image.Pt(2, 2)) // that comes to the top left
	if corner.X > 0 {
		r.Left, r.Right = 1-r.Right, 1-r.Left
	}
	if corner.Y > 0 {
		r.Top, r.Bottom = 1-r.Bottom, 1-r.Top
	}
	if o.Turned(image.Pt(1, 0)).Y > 0 {
		return Region{r.Top, r.Left, r.Bottom, r.Right}
	}
	return r
}
