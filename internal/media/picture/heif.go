package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"os"
	"slices"

	"github.com/fxdemo/fxdemo/internal/media/boxes"
)

// A heif is the index of a HEIC or AVIF file. It lists items: the primary picture,
// its tiles, thumbnail, gain map and depth map, and metadata.
type heif struct {
	meta       boxes.Box
	primary    int64
	references []reference
}

// A reference tells what one item is to some others.
type reference struct {
	boxes.Box
	from int64
	to   []int64
}

// widthOfID reads a box's version and flags, and returns the bytes in its items' IDs.
func widthOfID(fields *boxes.Fields) int { return 2 << min(1, fields.Next(4)>>24) }

func readHEIF(content *io.SectionReader) heif {
	h := heif{meta: boxes.File(content).Find("meta").Skip(4)}
	primary, list := h.meta.Find("pitm").Fields(), h.meta.Find("iref")
	version := list.Fields()
	primaryWidth, idWidth := widthOfID(&primary), widthOfID(&version)
	h.primary = primary.Next(primaryWidth)
	for box := range list.Skip(4).Children() {
		fields := box.Fields()
		r := reference{Box: box, from: fields.Next(idWidth)}
		for count := fields.Next(2); count > 0 && len(fields) > 0; count-- {
			r.to = append(r.to, fields.Next(idWidth))
		}
		h.references = append(h.references, r)
	}
	return h
}

// properties returns an item's, in the order in which they apply.
func (h heif) properties(item int64) (found []boxes.Box) {
	all, fields := slices.Collect(h.meta.Find("iprp", "ipco").Children()), h.meta.Find("iprp", "ipma").Fields()
	header := fields.Next(4)
	idWidth, indexWidth := 2<<min(1, header>>24), 1+int(header&1)
	for fields.Next(4); len(fields) > 0; {
		owner := fields.Next(idWidth)
		for range fields.Next(1) {
			index := int(fields.Next(indexWidth)) &^ (1 << (8*indexWidth - 1)) // the top bit marks it as essential
			if owner == item && index >= 1 && index <= len(all) {
				found = append(found, all[index-1])
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// heifSize is cropped and upright already: both are part of decoding such a file.
func heifSize(content *io.SectionReader) (size image.Point, _ error) {
	h := readHEIF(content)
	properties := h.properties(h.primary)
	for _, property := range properties {
		if property.Kind == "ispe" {
			fields := property.Skip(4).Fields()
			size = image.Pt(int(fields.Next(4)), int(fields.Next(4)))
		}
	}
	if size.X <= 0 || size.Y <= 0 || size.X > MaxPixels/size.Y { // all of it is decoded, however little a crop keeps
		if boxes.CutShort(content) {
			return size, io.ErrUnexpectedEOF
		}
		return size, nil
	}
	for _, property := range properties {
		switch property.Kind {
		case "clap":
			size = boxes.Aperture(property, size).Size()
		case "irot":
			fields := property.Fields()
			size = Clockwise(90 * int(fields.Next(1)&1)).Turned(size)
		}
	}
	return size, nil
}

// space returns the colours that the picture names by code points, which vips
// ignores. A picture made of tiles may leave that to them.
func (h heif) space() Space {
	properties := h.properties(h.primary)
	tiles := slices.IndexFunc(h.references, func(r reference) bool { return r.Kind == "dimg" && r.from == h.primary })
	if tiles >= 0 && len(h.references[tiles].to) > 0 {
		properties = append(properties, h.properties(h.references[tiles].to[0])...)
	}
	for _, property := range properties {
		if property.Kind != "colr" {
			continue
		}
		if fields, ok := bytes.CutPrefix(property.Fields(), []byte("nclx")); ok && len(fields) >= 4 {
			return Space{int(binary.BigEndian.Uint16(fields)), int(binary.BigEndian.Uint16(fields[2:]))}
		}
	}
	return Space{}
}

// An item is an entry of the index.
type item struct {
	boxes.Box
	id   int64
	kind string
}

func (h heif) items() (items []item) {
	list := h.meta.Find("iinf")
	version := list.Fields()
	for box := range list.Skip(4 + int64(widthOfID(&version))).Children() {
		// Its type follows its version, an ID of two bytes or of four, and two bytes more.
		fields, idWidth := box.Fields(), 2
		if fields.Next(4)>>24 >= 3 {
			idWidth = 4
		}
		id, _ := fields.Next(idWidth), fields.Next(2)
		items = append(items, item{box, id, string(fields[:min(4, len(fields))])})
	}
	return items
}

// heifCoded copies the items that are coded pictures, from where the "iloc" box says they are.
func heifCoded(w io.Writer, content *io.SectionReader) (err error) {
	h, coded := readHEIF(content), map[int64]bool{}
	for _, item := range h.items() {
		coded[item.id] = item.kind == "hvc1" || item.kind == "av01"
	}
	fields := h.meta.Find("iloc").Fields()
	version, widths := fields.Next(4)>>24, int(fields.Next(2))
	idWidth, indexWidth := 2<<min(1, version/2), widths&15*int(min(1, version))
	for fields.Next(idWidth); len(fields) > 0 && err == nil; {
		id := fields.Next(idWidth)
		fields.Next(2 + 2*int(min(1, version))) // how it is built, and in which file
		base := fields.Next(widths >> 4 & 15)
		for extents := fields.Next(2); extents > 0 && len(fields) > 0 && err == nil; extents-- {
			_, offset, length := fields.Next(indexWidth), fields.Next(widths>>12), fields.Next(widths>>8&15)
			if coded[id] {
				err = copyPart(w, content, base+offset, length)
			}
		}
	}
	return err
}

// newerThanLibheif returns the boxes for which libheif before 1.18 refuses a photo
// from iOS 18: the "tmap" item, which applies the gain map, and the references that
// give a map, a thumbnail or metadata to more than the primary picture.
func (h heif) newerThanLibheif() (found []boxes.Box) {
	for _, item := range h.items() {
		if item.kind == "tmap" {
			found = append(found, item.Box)
		}
	}
	if found == nil {
		return nil
	}
	for _, r := range h.references {
		if slices.Contains([]string{"auxl", "cdsc", "thmb"}, r.Kind) && !slices.Equal(r.to, []int64{h.primary}) {
			found = append(found, r.Box)
		}
	}
	return found
}

// copyWithout copies a file, in which some small boxes become free space. Nothing
// moves, so the places that the index gives still hold.
func copyWithout(to *os.File, content io.Reader, unwanted []boxes.Box) error {
	_, err := io.Copy(to, content)
	for _, box := range unwanted {
		if err == nil {
			_, err = to.WriteAt([]byte("free"), box.Start-4)
		}
	}
	return err
}
