package clip

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/compute/yuv"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A source is what ffmpeg must be told to make whole, upright frames of a video.
// It names whatever ffmpeg's versions would each settle in their own way.
type source struct {
	options     []string    // for the input
	fields      string      // a filter that joins them, which needs every frame
	filters     string      // that crop and turn. Like fields, each ends with a comma
	size        image.Point // that they give, in pixels that may not be square
	pixels      string      // the format, as ffmpeg names it
	matrix      string      // from YUV to RGB, likewise
	fullRange   bool
	space       picture.Space
	transparent bool
}

var (
	hasAlpha = regexp.MustCompile(`^(yuva|gbrap|ya|pal8|rgba|bgra|argb|abgr)`)
	// alphaDecoders read a WebM's transparency, which ffmpeg's own drop.
	alphaDecoders = map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}
	// retaggers change the colour tags in a codec's stream.
	retaggers = map[string]string{
		"h264": "h264_metadata", "hevc": "hevc_metadata", "av1": "av1_metadata", "mpeg2video": "mpeg2_metadata",
	}

	// The code points of ITU-T H.273, by ffprobe's names.
	primariesCodes = map[string]int{
		"bt709": 1, "bt470m": 4, "bt470bg": 5, "smpte170m": 6, "smpte240m": 7, "film": 8, "bt2020": 9,
		"smpte431": 11, "smpte432": 12, "ebu3213": 22, "jedec-p22": 22,
	}
	transferCodes = map[string]int{"linear": 8, "smpte2084": 16, "arib-std-b67": 18}
	// The matrices that the scale filter knows, by ffprobe's names.
	matrices = map[string]string{
		"bt709": "bt709", "fcc": "fcc", "bt470bg": "bt601", "smpte170m": "bt601", "smpte240m": "smpte240m",
		"bt2020nc": "bt2020", "bt2020c": "bt2020",
	}
	weights = map[string]yuv.Matrix{
		"bt709": yuv.BT709, "fcc": yuv.FCC, "bt601": yuv.BT601, "smpte240m": yuv.SMPTE240M, "bt2020": yuv.BT2020,
	}
)

// newSource also returns the video's size once upright, in square pixels.
func newSource(r report, content *io.SectionReader) (size image.Point, s source) {
	video := r.Streams[0]
	s = source{options: []string{"-noautorotate"}, pixels: video.Pixels}
	s.transparent = hasAlpha.MatchString(video.Pixels)
	s.fullRange = video.Range == "pc" || strings.HasPrefix(video.Pixels, "yuvj")
	s.space = picture.Space{Primaries: primariesCodes[video.Primaries], Transfer: transferCodes[video.Transfer]}
	guess := "bt601"
	if s.space.HDR() {
		guess = "bt2020"
	} else if min(video.Width, video.Height) > 576 { // as players guess
		guess = "bt709"
	}
	s.matrix = cmp.Or(matrices[video.Matrix], guess)
	if retagger := retaggers[video.Codec]; retagger != "" && video.Matrix == "reserved" && r.atLeastFFmpeg7() {
		s.options = append(s.options, "-bsf:v", retagger+"=matrix_coefficients=1") // or 7.1 refuses the frames
	}
	if decoder := alphaDecoders[video.Codec]; decoder != "" && video.Tags.Alpha == "1" {
		s.options, s.transparent = append(s.options, "-c:v", decoder), true
	}
	// Only the frames may tell of their fields, as DV's do.
	if video.Fields != "progressive" && strings.HasPrefix(video.Pixels, "yuv") && min(video.Width, video.Height) >= 16 {
		s.fields = "bwdif=mode=send_frame:deint=interlaced,"
	}
	size = s.crop(video, content)
	if s.turn(video) {
		size, s.size = image.Pt(size.Y, size.X), image.Pt(s.size.Y, s.size.X)
	}
	return size, s
}

// crop applies the container's crop, and returns what is left in square pixels.
func (s *source) crop(video stream, content *io.SectionReader) image.Point {
	wide, high := fraction(video.Aspect, ":")
	aspect := float64(max(1, wide)) / float64(max(1, high))
	s.size = video.size()
	for _, side := range video.Sides { // from 7.1, ffprobe reports the crop and ffmpeg applies it
		if left := s.size.Sub(image.Pt(side.Left+side.Right, side.Top+side.Bottom)); min(left.X, left.Y) > 0 {
			s.size = left
		}
	}
	if s.size == video.size() {
		if kept, shaped := statedCrop(content, s.size); kept.Size() != s.size {
			s.filters += fmt.Sprintf("crop=%d:%d:%d:%d:exact=1,", kept.Dx(), kept.Dy(), kept.Min.X, kept.Min.Y)
			if shaped { // ffprobe took the shape of the part for that of the whole
				aspect *= float64(video.Width*kept.Dy()) / float64(video.Height*kept.Dx())
			}
			s.size = kept.Size()
		}
	}
	return image.Pt(int(min(1<<30, float64(s.size.X)*aspect+0.5)), s.size.Y)
}

// turn sets the video upright, and reports whether that swaps its sides. ffmpeg
// would do so itself, but before the filters that need the rows as they are stored.
func (s *source) turn(video stream) (swapped bool) {
	var a, b, c, d int64 // x and y go to ax+cy and bx+dy
	for _, side := range video.Sides {
		if numbers := strings.Fields(side.DisplayMatrix); len(numbers) == 12 { // each row starts with its number
			_, _ = fmt.Sscan(strings.Join(slices.Concat(numbers[1:3], numbers[5:7]), " "), &a, &b, &c, &d)
		}
	}
	swapped = max(b, -b) > max(a, -a)
	if swapped {
		s.filters += "transpose=cclock_flip,"
		a, d = c, b
	}
	if a < 0 {
		s.filters += "hflip,"
	}
	if d < 0 {
		s.filters += "vflip,"
	}
	return swapped
}

// planes returns the format in which frames are best taken at a size, or false if eight bits of YUV cannot hold
// them. 4:2:0 stays so, unless scaling would then lose colour or shift it.
func (s source) planes(size image.Point) (yuv.Format, bool) {
	enlarged := size.X >= s.size.X && size.Y >= s.size.Y && size.X%2+size.Y%2 == 0
	format := yuv.Format{
		Matrix: weights[s.matrix], FullRange: s.fullRange,
		Subsampled: strings.Contains(s.pixels, "420") && (size == s.size || enlarged),
	}
	deepHDR := s.space.HDR() && !strings.HasSuffix(s.pixels, "p")
	return format, strings.HasPrefix(s.pixels, "yuv") && !s.transparent && !deepHDR
}

// toYUV returns the filters that bring the source's frames to a size, in a format that planes gave. They do
// nothing to frames that are so already. The crop is a filter, or empty.
func (s source) toYUV(crop string, size image.Point, format yuv.Format) string {
	levels, pixels := "tv", "yuv444p"
	if format.FullRange {
		levels = "pc"
	}
	if format.Subsampled {
		pixels = "yuv420p"
	}
	if strings.HasPrefix(s.pixels, "yuvj") {
		pixels = "yuvj" + pixels[3:]
	}
	const scale = "scale=%d:%d:flags=bicubic+accurate_rnd:in_range=%s:out_range=%[3]s,format=%s"
	return s.filters + crop + fmt.Sprintf(scale, size.X, size.Y, levels, pixels)
}

// toRGB is toYUV for an order of R, G, B and premultiplied A.
func (s source) toRGB(crop string, size image.Point, order string) string {
	// Straight to packed RGB, greys turn darker or magenta. By way of planes they are right.
	scale := "scale=%s:flags=bicubic+full_chroma_int:in_color_matrix=" + s.matrix
	sized := crop + fmt.Sprintf(scale, fmt.Sprintf("%d:%d", size.X, size.Y))
	if s.transparent {
		sized = fmt.Sprintf(scale, "iw:ih") + ",format=gbrap,premultiply=inplace=1," + sized + ",format=gbrap"
	} else {
		sized += ",format=gbrp"
	}
	return s.filters + sized + ",format=" + order
}
